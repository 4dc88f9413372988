"""Reddit's JSON. `python -m benchmarks.reddit.shapes` compares it with recordings."""

import heapq
from collections import defaultdict
from itertools import count

from tests.standins.reddit.world import BOT

DEEPEST = 10


def listing(children, after=None):
    return {"kind": "Listing", "data": {"children": children, "after": after, "before": None}}


def thing(item, **more):
    if item.name.startswith("t4"):
        return in_inbox(item)
    if item.parent:
        own = {"body": item.text, "link_id": item.post.name, "parent_id": item.parent.name}
        own["replies"] = ""
    else:
        own = {"selftext": item.text, "title": item.title, "is_self": True, "locked": False}
        own |= {"num_comments": len(item.descendants()), "over_18": False}
    return _node(item, own | {"banned_by": None, "archived": False} | more)


def in_inbox(item):
    """A comment has no `link_id` here, and a mention in a reply is announced as a reply."""
    own = {"body": item.text, "parent_id": item.parent and item.parent.name, "replies": ""}
    if item.name.startswith("t4"):
        return _node(item, own | {"subject": item.title, "context": "", "dest": item.to})
    subject = "comment reply" if item.parent.author == BOT else "username mention"
    context = f"/r/{item.subreddit}/comments/{item.post.id}/slug/{item.id}/?context=3"
    return _node(item, own | {"subject": subject, "context": context, "dest": BOT})


def best_of(roots, most):
    """The highest-scoring comments whose parents are shown too, then stubs for all the rest.

    Gives a flat list in which a parent comes before its replies.
    """
    order = count()
    waiting = [(-root.score, next(order), 1, root) for root in roots]
    heapq.heapify(waiting)
    shown, too_deep = [], []
    while waiting and len(shown) < most:
        *_, depth, item = heapq.heappop(waiting)
        shown.append(thing(item))
        if item.replies and depth == DEEPEST:
            too_deep.append(_stub(item, []))
            continue
        for reply in item.replies:
            heapq.heappush(waiting, (-reply.score, next(order), depth + 1, reply))
    left_out = defaultdict(list)
    # In the recordings, a stub's ids are in no order of score.
    for *_, item in sorted(waiting, key=lambda entry: entry[1]):
        left_out[item.parent].append(item)
    return [*shown, *too_deep, *(_stub(*each) for each in left_out.items())]


def nested(nodes):
    comments = {node["data"]["name"]: node["data"] for node in nodes if node["kind"] == "t1"}
    top = []
    for node in nodes:
        if parent := comments.get(node["data"]["parent_id"]):
            parent["replies"] = parent["replies"] or listing([])
            parent["replies"]["data"]["children"].append(node)
        else:
            top.append(node)
    return listing(top)


def _stub(parent, children):
    first = children[0].id if children else "_"
    data = {"id": first, "name": f"t1_{first}", "parent_id": parent.name}
    data["children"] = [child.id for child in children]
    data["count"] = sum(1 + len(child.descendants()) for child in children)
    return {"kind": "more", "data": data}


def _node(item, own):
    data = {"id": item.id, "name": item.name, "author": item.author, "score": item.score}
    data |= {"subreddit": item.subreddit, "created_utc": float(item.created), "distinguished": None}
    return {"kind": item.name[:2], "data": data | own | item.traits}
