import pytest

from bot.platforms.reddit.api import Api
from bot.platforms.reddit.tree import read_tree
from bot.settings import Settings


async def read(reddit, requests):
    async def carry_on(_):
        return True

    api = Api(Settings(_env_file=None, **reddit.settings()))
    return await read_tree(api, reddit.post.name, requests, 10_000, carry_on)


@pytest.mark.parametrize("expansion", [20, 100])
async def test_wide_and_deep_branches_are_read_to_the_end(reddit, expansion):
    reddit.first_fetch, reddit.expansion = 30, expansion
    for number in range(250):
        parent = reddit.comment("wren", reddit.post, "top")
        for _ in range(25 if number % 100 == 0 else number % 2):
            parent = reddit.comment("wren", parent, "reply")
    tree = await read(reddit, 100)
    assert (len(tree.comments), tree.unread) == (len(reddit.post.descendants()), 0)


async def test_a_small_budget_goes_to_the_best_branch_and_counts_the_rest(reddit):
    reddit.first_fetch = 2
    poor, best = (reddit.comment("wren", reddit.post, "top", score=n) for n in (2, 900))
    for parent in (poor, best):
        for _ in range(100):
            reddit.comment("wren", parent, "reply")
    tree = await read(reddit, 2)
    assert {each.parent_id for each in tree.comments} == {reddit.post.name, best.name}
    assert (len(tree.comments), tree.unread) == (102, 100)
