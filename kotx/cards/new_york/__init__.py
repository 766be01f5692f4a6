"""What the cards of King of New York do beyond the effects in data/new_york_cards.toml."""

from kotx.cards.new_york import army, dice, fame, fighting, tokens, trade, travel
from kotx.cards.rule import by_name

BEHAVIOURS = by_name(
    *(army.AirForceOne, army.Bulletproof, army.HailingCabs, army.Leveler),
    *(army.SeismicRay, army.SharpShooter),
    *(dice.ArtificialHeart, dice.Chameleon, dice.Fury, dice.JinxAura, dice.NaturalSelection),
    dice.UniversalSoldier,
    *(fame.Diva, fame.NextStage, fame.PhotoOp, fame.ViolentStar),
    *(fighting.AntimatterPellets, fighting.Carapace, fighting.Drain, fighting.Fireball),
    *(fighting.ShadowDouble, fighting.TeslaAntennae),
    *(tokens.CurseToken, tokens.WebToken),
    *(trade.ColumbiaUniversity, trade.OfAnotherWorld, trade.Overload, trade.PowerTap),
    *(trade.Scavenger, trade.TeslaCannon),
    *(travel.Marathon, travel.StinkAttack, travel.Subway, travel.SuperSpeed, travel.Tourist),
)
