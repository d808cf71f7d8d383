"""The Compose file as Compose reads it, and its proxy's configuration run for real."""

import os
import re
import shlex
import shutil
import subprocess
from ipaddress import ip_network
from pathlib import Path

import pytest
import yaml
from websockets.exceptions import InvalidStatus

from mcm.cli.main import build_parser
from mcm.cli.serve import config_of
from mcm.client import Client
from mcm.hub.rooms import gathering
from tests.support.clients import PASSWORD, Crypt
from tests.support.needs import need
from tests.support.pictures import noise, saved
from tests.support.proxy import proxy_for, room_on

ROOT = Path(__file__).parents[2]
SETTINGS = {"MCM_SITE": "mcm.example.org", "POSTGRES_PASSWORD": "p@ss/word"}


def compose(settings, tmp_path):
    program = need(shutil.which("docker-compose"), "docker-compose")
    (tmp_path / "env").write_text("".join(f"{name}={to}\n" for name, to in settings.items()))
    command = [program, "--env-file", tmp_path / "env", "config"]
    env = {"PATH": os.environ["PATH"]}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


@pytest.mark.parametrize("name", SETTINGS)
def test_compose_has_no_default_for(name, tmp_path):
    refused = compose(SETTINGS | {name: ""}, tmp_path)
    assert refused.returncode
    assert f"Set {name} in .env" in refused.stderr


def test_compose_publishes_only_the_proxy_and_trusts_only_its_network(monkeypatch, tmp_path):
    done = compose(SETTINGS, tmp_path)
    assert done.returncode == 0, done.stderr
    config = yaml.safe_load(done.stdout)
    services, back = config["services"], config["networks"]["back"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert services["proxy"]["environment"]["MCM_NODES"] == "node1:8765 node2:8765"
    assert str(ROOT / "deploy" / "Caddyfile") in str(services["proxy"]["volumes"])
    assert back["internal"]
    ways_out = {
        name for name, each in config["networks"].items() if not (each or {}).get("internal")
    }
    assert ways_out & set(services["node1"]["networks"]), "no notice could be sent"
    environment = services["node1"]["environment"]
    assert environment == services["node2"]["environment"]
    assert environment["PGPASSWORD"] == services["postgres"]["environment"]["POSTGRES_PASSWORD"]
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    options = build_parser("serve").parse_args(["serve"])
    assert options.trusted_proxy == (ip_network(back["ipam"]["config"][0]["subnet"]),)
    assert options.registration == "invite"


def test_ipv6_visitors_reach_the_proxy_with_their_own_addresses(tmp_path):
    config = yaml.safe_load(compose(SETTINGS, tmp_path).stdout)
    front = config["networks"]["front"]
    assert "front" in config["services"]["proxy"]["networks"]
    assert front["enable_ipv6"] is True
    assert ip_network(front["ipam"]["config"][0]["subnet"]).subnet_of(ip_network("fd00::/8"))


def test_the_image_is_not_root_and_all_that_it_copies_is_there():
    lines = (ROOT / "Dockerfile").read_text().splitlines()
    steps = [shlex.split(line, comments=True) for line in lines if line[:1].isupper()]
    sources = [s for step in steps if step[0] == "COPY" and "--" not in step[1] for s in step[1:-1]]
    let_in = (ROOT / ".dockerignore").read_text().split()
    assert all((ROOT / source).exists() and f"!{source}" in let_in for source in sources)
    assert [step[1] for step in steps if step[0] == "USER"] == ["10001"]
    assert "healthcheck.py" in next(step for step in steps if step[0] == "HEALTHCHECK")[-1]


@pytest.fixture
async def behind_proxy(hubs, postgresql, tmp_path):
    trusted = (ip_network("127.0.0.1"),)
    nodes = [await hubs.start(postgresql, trusted_proxies=trusted) for _ in range(2)]
    async with proxy_for(nodes, tmp_path) as proxy:
        yield proxy, nodes


async def test_a_table_with_wrong_hints_plays_and_outlives_a_node(monkeypatch, behind_proxy):
    monkeypatch.setattr(gathering, "MOVES_IN_A_ROUND", 0)
    proxy, nodes = behind_proxy
    here, there = [await room_on(node, proxy, nodes) for node in nodes]
    gm = await proxy.player("gm", hint=here)
    await gm("/create crypt")
    table = Crypt(gm, *[await proxy.player(name, "crypt", hint=there) for name in ("alice", "bob")])
    assert all(node.hub.sign_ins.sessions for node in nodes)
    await table.gm("*UN alice +7")
    await table.alice("/ri")
    assert ["secret" in (await client.news())[-1] for client in table] == [True, False, False]

    name = next(iter(nodes[0].hub.sign_ins.sessions)).account.name
    mover = getattr(table, name)
    await mover("Before the restart.")
    last_id = (await mover.news())[-1]["id"]
    await nodes[0].stop()
    await mover.socket.wait_closed()
    assert mover.socket.close_code == 1012
    stayer = getattr(table, next(iter(nodes[1].hub.sign_ins.sessions)).account.name)
    await stayer("Said meanwhile.")
    [missed] = await (await proxy.again(mover, f"crypt since={last_id}")).heard()
    assert missed.endswith("Said meanwhile.")


async def test_a_large_picture_passes_the_proxy_and_its_link_names_the_site(behind_proxy):
    proxy, _ = behind_proxy
    token = (await proxy.player("gm")).token
    async with Client(proxy.url, token=token, tls=proxy.trust) as gm:
        await gm.join("lobby")
        await gm.upload("Map", saved(noise()) + bytes(25_000_000))
        shown = await gm.send("/handout show Map")
        assert shown.text.endswith(proxy.url.replace("wss", "https") + shown.data["url"])
        assert (await gm.fetch(shown.data["url"])).startswith(b"\x89PNG")


async def test_a_node_sees_the_real_address_and_origin_through_the_proxy(behind_proxy):
    proxy, nodes = behind_proxy
    browser = await proxy.json(
        origin=proxy.url.replace("wss", "https"),
        local_addr=("127.0.0.9", 0),
        additional_headers={"X-Forwarded-For": "198.51.100.7"},
    )
    await browser(f"/register alice {PASSWORD}")
    addresses = [session.address for node in nodes for session in node.hub.sign_ins.sessions]
    assert addresses == ["127.0.0.9"]


async def test_the_guide_s_tunnel_lets_in_the_invited_and_their_pictures(hubs, tmp_path):
    """A tunnel ends as this proxy does: on loopback, with the public name and HTTPS in headers."""
    guide = (ROOT / "docs/hosting/hosting.md").read_text()
    options = shlex.split(re.search(r'make run ARGS="(--trusted-proxy .+)"', guide)[1])
    config = config_of(build_parser("serve").parse_args(["serve", *options]))
    chosen = {"trusted_proxies": config.trusted_proxies, "registration": config.registration}
    node = await hubs.start(str(tmp_path / "a.sqlite"), **chosen)
    host = await node.json()
    await host(f"/claim {node.node.claim_code}")
    host.token = (await host(f"/register gm {PASSWORD}"))["data"]["token"]
    async with proxy_for([node], tmp_path) as proxy:
        site = proxy.url.replace("wss", "https")
        gm = await proxy.again(host)
        await gm("/create crypt private")
        invite = (await gm("*invite"))["data"]
        assert invite["link"] == f"{site}/#join=crypt&code={invite['code']}"
        with pytest.raises(InvalidStatus, match="403"):
            await proxy.json(origin="https://elsewhere.example")
        alice = await proxy.json(origin=site)
        await alice.refused(f"/register alice {PASSWORD}", "denied")
        await alice(f"/invited crypt {invite['code']}")
        token = (await alice(f"/register alice {PASSWORD}"))["data"]["token"]
        async with Client(proxy.url, token=token, tls=proxy.trust) as client:
            await client.send(f"/join crypt {invite['code']}")
            await client.upload("Sketch", saved(noise()))
            assert f"{site}/files/" in (await client.send("/handout show Sketch")).text
