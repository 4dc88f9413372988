"""Who may read what. Nobody must learn from an answer what they could not read themselves."""

from collections.abc import Iterator, Mapping
from itertools import product

import discord

from bot.usecases.admission import Rights

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread
Readable = Channel | discord.ForumChannel

_VIEW = discord.Permissions(view_channel=True).value
_READ = discord.Permissions(view_channel=True, read_message_history=True).value
_CONNECT = discord.Permissions(connect=True).value
_ADMINISTRATOR = discord.Permissions(administrator=True).value

_Overwrites = Mapping[int, tuple[int, int]]
"""What is allowed and what is denied, by the id of a role or a member."""


def rights_of(member: discord.User | discord.Member, permissions: discord.Permissions) -> Rights:
    roles = member.roles if isinstance(member, discord.Member) else []
    role_ids = frozenset(str(role.id) for role in roles)
    return Rights(permissions.manage_messages, permissions.read_message_history, role_ids)


def holders_of(channel: object) -> tuple[str, ...]:
    """A thread's parent, and the category."""
    parent = channel.parent if isinstance(channel, discord.Thread) else None
    ids = getattr(channel, "parent_id", None), getattr(parent or channel, "category_id", None)
    return tuple(str(each) for each in ids if each)


def lacking(channel: Readable, *needed: str) -> list[str]:
    """Name those of these permissions that the bot doesn't have, as Discord's settings do."""
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return ["View Channel"]
    granted = channel.permissions_for(channel.guild.me)
    names = (name.replace("_", " ").title() for name in needed if not getattr(granted, name))
    return [name.replace(" In ", " in ") for name in names]


def is_voice(channel: Readable) -> bool:
    """Its chat is only for those who may connect, though others see the channel."""
    return isinstance(channel, discord.VoiceChannel | discord.StageChannel)


async def may_read(member: discord.Member, channel: Readable) -> bool:
    permissions = channel.permissions_for(member)
    if not (permissions.view_channel and permissions.read_message_history):
        return False
    if is_voice(channel):
        return permissions.connect
    if not is_private_thread(channel) or permissions.manage_threads:
        return True
    try:  # discord.py's permissions take no notice of who is in a private thread
        return isinstance(channel, discord.Thread) and bool(await channel.fetch_member(member.id))
    except (discord.NotFound, discord.Forbidden):
        return False


def is_private_thread(channel: Readable) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def all_may_read(source: Readable, shown_in: Readable) -> bool:
    """Say whether everyone who can see `shown_in` can read `source`, whatever roles they hold.

    That needs no list of members. Only a denial can make one more role a loss, so if anyone
    could see without reading, someone could who holds one role to see, and one that is denied.
    """
    if is_private_thread(source) and source.id != shown_in.id:
        return False
    guild = source.guild
    to_read = _READ | _CONNECT if is_voice(source) and source.id != shown_in.id else _READ
    there, here = _overwrites(source), _overwrites(shown_in)
    ours = {guild.me.id, guild.self_role and guild.self_role.id, guild.owner_id}
    kinds = {  # most roles are alike in all that matters here
        (
            role.permissions.value & (to_read | _ADMINISTRATOR),
            there.get(role.id),
            here.get(role.id),
            role.is_default(),
        ): role
        for role in guild.roles
        if role.id not in ours
    }
    roles = list(kinds.values())
    denied = [role for role in roles if there.get(role.id, (0, 0))[1] & to_read]
    members = {each for each in [*there, *here] if not guild.get_role(each)} - ours
    return all(
        _holds(to_read, there, pair, member) or not _holds(_VIEW, here, pair, member)
        for pair in product(roles, [guild.default_role, *denied])
        for member in (0, *members)
    )


def _overwrites(channel: Readable) -> _Overwrites:
    holder = channel.parent if isinstance(channel, discord.Thread) else channel
    pairs = {
        target.id: each.pair() for target, each in (holder.overwrites if holder else {}).items()
    }
    return {target: (allow.value, deny.value) for target, (allow, deny) in pairs.items()}


def _holds(
    wanted: int, overwrites: _Overwrites, roles: tuple[discord.Role, discord.Role], member_id: int
) -> bool:
    everyone = roles[0].guild.default_role
    granted = everyone.permissions.value | roles[0].permissions.value | roles[1].permissions.value
    if granted & _ADMINISTRATOR:
        return True
    role_ids = {role.id for role in roles} - {everyone.id}
    for allow, deny in _layers(overwrites, {everyone.id}, role_ids, {member_id}):
        granted = granted & ~deny | allow
    return granted & wanted == wanted


def _layers(overwrites: _Overwrites, *layers: set[int]) -> Iterator[tuple[int, int]]:
    for layer in layers:
        allow = deny = 0
        for each in layer & overwrites.keys():
            allow, deny = allow | overwrites[each][0], deny | overwrites[each][1]
        yield allow, deny
