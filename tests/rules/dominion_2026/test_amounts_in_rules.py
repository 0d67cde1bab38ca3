"""`/rule` quotes a club's own amounts."""


async def test_a_rule_that_is_looked_up_has_the_clubs_amount(server):
    await server.arbitrator.does("campaign create", name="Ash", system="dominion-2026")
    assert "Doc, for 30 credits" in await server.order.does("rule", name="Medical Escort")
    await server.arbitrator.does("house-rule amount", name="Medical Escort credits", to="45")
    assert "Doc, for 45 credits" in await server.order.does("rule", name="Medical Escort")
