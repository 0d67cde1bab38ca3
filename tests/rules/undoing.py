"""Following an Undo's refusal, as a player would."""


async def undoes_in_turn(player, act, saying):
    """An act's Undo is refused for this reason. Undo what it offers, and then the act, by the buttons alone."""
    refusal = await player.refused_press(act, "Undo", saying)
    assert "Undo that first" in refusal, refusal
    first = await player.press(refusal, refusal.buttons[0])
    assert "is undone" in first, first
    undone = await player.press(first, first.buttons[-1])
    assert "is undone" in undone, undone
    return undone
