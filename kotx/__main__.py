from kotx.cli import main

main()
