"""kotx for other languages: JSON-RPC 2.0 as a function from text to text."""

from kotx.server.rpc import Server

__all__ = ["Server", "handle"]

handle = Server().handle
"""`Server.handle` of one server that the whole process shares."""
