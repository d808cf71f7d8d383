from tests.support.clients import PASSWORD
from tests.twin.script import PLAYERS, both, secretly


def talk(rng):
    return [
        both("alice", "I open the door."),
        secretly("/w carol the hilt is cursed"),
        secretly("/w gm I pocket the gem", actor="carol"),
        secretly("/paste carol\ntwo\nlines"),
        secretly("UH alice +2"),
        secretly("*UHH alice +2"),
        both("bob", "/me waits"),
        both("bob", "/typing"),
        both("gm", "/w alice it feels cold"),
        both("gm", "/paste\nIt is dark.\nVery dark."),
    ]


def look_back(rng):
    who = rng.choice(PLAYERS)
    return [
        both("alice", "/read {last}"),
        secretly("/w carol one more"),
        both("alice", "/rooms"),
        both("bob", f"/read {2**53 - 1}"),
        both("bob", "/rooms"),
        both(who, f"/history {rng.randint(1, 9)}"),
        both(who, "/history 3 before={last}"),
        both(who, "/who"),
        both(who, "/help"),
        both(who, "/help all"),
        both(who, "/state"),
    ]


def leave_and_return(rng):
    return [
        both("alice", "/join lobby"),
        secretly("*UH alice +1"),
        both("gm", "Where did she go?"),
        both("alice", "/rooms"),
        both("alice", "/join crypt since=0"),
        both("alice", "/part"),
        both("alice", "/history"),
        both("alice", f"/create den{rng.randint(1, 999)}"),
        both("alice", "*U"),
        both("alice", "/join crypt"),
    ]


def moderate(rng):
    return [
        secretly("*invite"),
        secretly("*set"),
        both("gm", "*topic Fridays"),
        both("gm", "*mute alice"),
        both("alice", "/ri"),
        both("gm", "*unmute alice"),
        both("gm", "*promote carol"),
        secretly("*UN bob +1", actor="carol"),
        both("gm", "*demote carol"),
        both("gm", "*lock"),
        both("gm", "*kick alice"),
        both("alice", "/join crypt"),
        both("gm", "*unlock"),
        both("gm", "*ban alice"),
        both("alice", "/join crypt since=0"),
        both("gm", "*unban alice"),
        both("alice", "/join crypt since=0"),
    ]


def accounts(rng):
    name = f"guest{rng.randint(1, 999_999)}"
    return [
        both("carol", "/logout"),
        both("carol", "/claim {claim}"),
        both("gm", "*invite new"),
        both("carol", "/invited crypt {code}"),
        both("carol", f"/register {name} {PASSWORD}"),
        secretly("/passwd another long one", actor="carol"),
        secretly("/passwd alice a longer one", actor="carol"),
        secretly(f"/reset {name}", actor="carol"),
        both("carol", f"/reset {name}"),
        both("carol", "/logout"),
        both("carol", f"/newpass {{code}} {PASSWORD}"),
        both("carol", "/logout"),
        both("carol", f"/login carol {PASSWORD}"),
        both("carol", "/join crypt"),
        both("spare", "/resume {token}"),
    ]


SCENES = [talk, look_back, leave_and_return, moderate, accounts]
