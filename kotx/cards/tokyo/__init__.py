"""The behaviours of King of Tokyo's deck: what its data cannot say."""

from kotx.cards.rule import by_name
from kotx.cards.tokyo import buying, dice, fighting, income, tokens

BEHAVIOURS = by_name(
    buying.AlienOrigin,
    buying.MadeInALab,
    buying.Metamorph,
    buying.Mimic,
    buying.Opportunist,
    buying.ParasiticTentacles,
    dice.BackgroundDweller,
    dice.EnergyDrink,
    dice.FreezeTime,
    dice.HerdCuller,
    dice.PlotTwist,
    dice.PsychicProbe,
    dice.SmokeCloud,
    dice.Stretchy,
    fighting.ArmorPlating,
    fighting.Camouflage,
    fighting.FireBreathing,
    fighting.HealingRay,
    fighting.ItHasAChild,
    fighting.Jets,
    fighting.NovaBreath,
    fighting.RapidHealing,
    fighting.Wings,
    income.BatteryMonster,
    income.EnergyHoarder,
    income.Herbivore,
    income.RootingForTheUnderdog,
    income.SolarPowered,
    income.VastStorm,
    tokens.Poison,
    tokens.Shrink,
)
