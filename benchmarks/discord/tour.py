"""Goes through the commands, menu entries and buttons, so that the bot makes each kind of call."""

from datetime import UTC, datetime, timedelta

from discord import Permissions

from benchmarks.discord.standin import STORIES, Recorded
from benchmarks.process import BotProcess
from tests.standins.discord.scenes import CRISIS, answered, chat, quoted_in, reply_to
from tests.standins.discord.world import PRIVATE_THREAD, Message


class Tour:
    def __init__(self, discord: Recorded) -> None:
        self._discord = discord
        self._member = discord.person("wren")
        self._moderator = discord.person("imke", is_moderator=True)
        self._general = discord.channel("general")
        self._plain = discord.channel("plain", denied={discord.bot: Permissions(embed_links=True)})
        self._thread = discord.channel("trips", self._general)
        members = {discord.bot, self._moderator}
        self._private = discord.channel("ours", self._general, type=PRIVATE_THREAD, members=members)
        self._said: list[Message] = []

    async def set_the_scene(self) -> None:
        self._said = await chat(self._discord, self._general)
        for place in (self._plain, self._thread, self._private):
            self._said += await chat(self._discord, place, script="trips")

    async def run(self, bot: BotProcess) -> None:
        await bot.until(lambda: "listening on Discord" in bot.log.read_text())
        await self._mirrors()
        await self._summaries(bot)
        await self._digests(bot)
        await self._settings()

    async def _mirrors(self) -> None:
        discord, member, here = self._discord, self._member, self._general
        for text in (CRISIS, "help", STORIES[0]):
            reply = await reply_to(discord, discord.mention(member, here, text))
        await answered(discord.press(member, reply, "Helpful"))
        await answered(discord.press(member, reply, "Delete"))
        await reply_to(discord, discord.say(member, discord.direct(member), STORIES[1]))
        story = await discord.say(member, here, STORIES[2])
        await reply_to(discord, discord.mention(member, self._thread, ""))
        await answered(discord.menu(member, story, "Mirror this story"))
        form = await answered(discord.command(member, here, "mirror"))
        private = await answered(discord.fill_in(form, STORIES[1]))
        await answered(discord.press(member, private.message, "Share"))
        offered = await answered(discord.autocomplete(member, here, "similar", character="an"))
        character = offered.offer["choices"][0]["value"]
        await answered(discord.command(member, here, "similar", character=character))

    async def _summaries(self, bot: BotProcess) -> None:
        discord, moderator, here = self._discord, self._moderator, self._general
        for options in ({"map": True}, {"server": True}, {"channel": self._private}):
            await answered(discord.command(moderator, here, "summarize", **options))
        await answered(discord.command(self._member, here, "summarize"))
        await answered(discord.command(self._member, here, "catchup", since="5h"))
        await answered(discord.menu(moderator, self._said[5], "Summarize from here"))
        await reply_to(discord, discord.mention(moderator, self._plain, "summarize"))
        await reply_to(discord, discord.mention(moderator, here, "summarize map"))
        public = await answered(discord.command(moderator, self._thread, "summarize", public=True))
        before = public.text
        await discord.delete(quoted_in(public, self._said)[0])
        await bot.until(lambda: public.text != before)

    async def _digests(self, bot: BotProcess) -> None:
        discord, member, here = self._discord, self._member, self._general
        soon = f"{datetime.now(UTC) + timedelta(seconds=70):%H:%M}"
        await answered(discord.autocomplete(member, here, "digest subscribe", timezone="lis"))
        await answered(discord.command(member, here, "digest subscribe", at=soon))
        await answered(
            discord.command(self._moderator, here, "digest channel", post_in=here, at=soon)
        )
        for action in ("list", "preview"):
            await answered(discord.command(member, here, f"digest {action}"))
        [digest] = await bot.until(
            lambda: [m for m in discord.inbox(member) if "Pause" in m.buttons]
        )
        for label in ("Pause", "Unsubscribe"):
            await answered(discord.press(member, digest, label))
        for action in ("pause", "resume", "unsubscribe"):
            await answered(discord.command(member, here, f"digest {action}"))

    async def _settings(self) -> None:
        """Their answers are all alike, so those that need no option stand for the rest."""
        for name in ("privacy", "config"):
            for each in self._discord.commands[name]["options"]:
                if not any(option.get("required") for option in each.get("options", [])):
                    command = f"{name} {each['name']}"
                    await answered(self._discord.command(self._moderator, self._general, command))
