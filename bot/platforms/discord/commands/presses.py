"""What each button does."""

from dataclasses import replace

import discord

from bot.platforms.discord.buttons import Action, Button
from bot.platforms.discord.commands.desk import Desk, request_from, rights_in, server_of, tell
from bot.platforms.discord.held import Typed
from bot.request import Kind
from bot.usecases import follow_ups, notices, subscriptions
from bot.usecases.admission import judged
from engine.errors import InputError


async def press(interaction: discord.Interaction, button: Button, desk: Desk) -> None:
    await _HANDLERS[button.action](interaction, button, desk)


async def _rate(interaction: discord.Interaction, button: Button, desk: Desk) -> None:
    ids = server_of(interaction), button.request_key, str(interaction.user.id)
    thanks = await desk.call(follow_ups.rate, *ids, is_helpful=button.action is Action.HELPFUL)
    await tell(interaction, thanks.text)


async def _delete(interaction: discord.Interaction, button: Button, desk: Desk) -> None:
    who = str(interaction.user.id), rights_in(interaction)
    if not await desk.call(follow_ups.may_delete, server_of(interaction), button.owner_ids, *who):
        raise InputError(follow_ups.NOT_YOURS_TO_DELETE.text)
    await interaction.response.defer()
    await interaction.delete_original_response()


async def _more(interaction: discord.Interaction, button: Button, desk: Desk) -> None:
    asking = request_from(interaction, button.kind)
    if not interaction.guild_id:  # a direct message is no channel of the server that is read
        asking = replace(asking, channel_id="")
    request = await desk.call(follow_ups.more_of, button.request_key, asking)
    await desk.submit(interaction, request)


async def _share(interaction: discord.Interaction, button: Button, desk: Desk) -> None:
    permissions = interaction.permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    if not (permissions.send_messages_in_threads if in_thread else permissions.send_messages):
        raise InputError("You can't post in this channel, so I can't share it here for you.")
    # Named after the private answer, so that a second press shares nothing more.
    request = replace(request_from(interaction, Kind.SHARE), id=button.request_id, is_private=False)
    # A refusal stays out of the ledger, where it would use up the one share.
    rights = rights_in(interaction)
    if refusal := await desk.call(lambda store: judged(request, rights, store).refusal):
        raise InputError(notices.REFUSALS[refusal].text)
    text = interaction.message.content if interaction.message else ""
    if not await desk.submit(interaction, request, Typed(text)):
        await tell(interaction, "You have already asked me to share that.")


async def _change_digest(interaction: discord.Interaction, button: Button, desk: Desk) -> None:
    found = await desk.call(subscriptions.subscription_behind, button.request_id)
    mine = [each for each in found if each.recipient_id == str(interaction.user.id)]
    if button.action is Action.PAUSE and mine:
        notice = await desk.call(subscriptions.pause, mine)
        await tell(interaction, f"{notice.text} To resume it, use `/digest resume` in the server.")
    else:
        await tell(interaction, (await desk.call(subscriptions.unsubscribe, mine)).text)


_HANDLERS = {
    Action.HELPFUL: _rate,
    Action.NOT_HELPFUL: _rate,
    Action.SHARE: _share,
    Action.MORE: _more,
    Action.PAUSE: _change_digest,
    Action.UNSUBSCRIBE: _change_digest,
    Action.DELETE: _delete,
}
