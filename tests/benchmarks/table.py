"""Players at a stand-in Discord, with a stopwatch."""

from collections import defaultdict

ARBITRATOR, PRIVATE = 1, 64


class Table:
    def __init__(self, discord):
        self.discord, self.times, self.timing = discord, defaultdict(list), True

    def _timed(self, reply, label, private):
        """A refusal is quick, and must not pass for the work that it refused."""
        assert bool(reply["flags"] & PRIVATE) == private, (label, reply["embeds"])
        if self.timing:
            self.times[label].append(reply["seconds"])
        return reply

    async def slash(self, user, command, /, label=None, private=False, **options):
        return self._timed(
            await self.discord.slash(user, command, **options), label or f"`/{command}`", private
        )

    async def press(self, user, on, button, label=None, private=False):
        return self._timed(await self.discord.press(user, on, button), label or f"button: {button}", private)

    async def fill(self, user, on, button, /, **answers):
        form = await self.press(user, on, button, label=f"open form: {button}")
        return self._timed(await self.discord.fill(user, form, **answers), f"send form: {button}", False)

    async def confirm(self, user, command, /, announced=False, **options):
        preview = await self.slash(user, command, f"`/{command}` preview", private=True, **options)
        reply = await self.press(user, preview, "Confirm", f"`/{command}` confirmed", private=announced)
        # A long announcement goes on being posted after the reply.
        while announced and " of " in (
            footer := (await self.discord.posts.get())["embeds"][0]["footer"]["text"]
        ):
            page, _, pages = footer.rpartition(" · ")[2].partition(" of ")
            if page == pages:
                break
        return reply

    async def suggest(self, user, command, option, typed):
        await self.slash(user, command, f"autocomplete: {option}", focused=option, **{option: typed})
