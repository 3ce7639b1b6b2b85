"""Relays that die, sleep, lie or go deaf, and strangers who write to them."""

import json
import queue
import re
import threading

import paho.mqtt.client as mqtt
import pytest
from playwright.sync_api import expect

from tests.support.chromium import INSECURE_HOST
from tests.support.rooms import (
    MORTAL_SOCKETS,
    agree,
    let_pass,
    open_room,
    person,
    play_out,
    play_turn,
    room_status,
    set_hidden,
    start,
    with_house_rules,
)
from tests.support.scripts import call_script

NO_ROOM = f"#room=4.{'a' * 32}.{'b' * 32}"
WITH_KEYS = """async ({ roomSeal, fromHex }, { link, storage, text, claimedKey }) => {
  const seal = await roomSeal(...link.split(".").slice(1));
  const { identity, envelopes } = JSON.parse(storage[`shutbox:/pub/box/:room:${seal.name}`]);
  const messages = await Promise.all(envelopes.map(each => seal.open(fromHex(each))));
  const message = text
    ? await seal.seal({ ...identity, publicKey: claimedKey ?? identity.publicKey }, text)
    : messages.find(({ author }) => author === identity.id);
  return { topic: `shutbox/${seal.name}/${identity.id}`, envelope: [...message.envelope],
           text: message.text, key: identity.publicKey };
}"""


def with_keys(player, **asked):
    """Seals a text with the keys that a page has stored, or opens its own latest document."""
    held = player.page.evaluate("({ link: location.hash, storage: { ...localStorage } })")
    return call_script("rooms/seal.js", WITH_KEYS, held | asked)


@pytest.fixture
def outsider(relays):
    """Anyone at all who connects to the first relay."""
    client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, protocol=mqtt.MQTTv5)
    client.heard = queue.Queue()
    client.on_message = lambda _client, _data, message: client.heard.put(message)
    client.connect("127.0.0.1", relays[0].port)
    client.loop_start()
    client.send = lambda topic, payload: client.publish(
        topic, bytes(payload), 1, True
    ).wait_for_publish(10)
    yield client
    client.disconnect()
    client.loop_stop()


@pytest.mark.full
def test_a_phone_that_sleeps_and_a_page_restored_by_back_catch_up(phone, url):
    host = phone(script=with_house_rules("tiles=12&shut_wins=false")).visit(url)
    _, guest = start(open_room(host, lambda: phone(script=MORTAL_SOCKETS), guests=1)[0])
    guest.page.evaluate("sockets.splice(0).forEach(socket => socket.dead = true)")
    host.press("Roll two dice")
    assert guest.dice == "" != host.dice
    set_hidden(guest, False)
    assert guest.page.evaluate("sockets.length") == 2
    agree(host, [guest])

    transition = "type => dispatchEvent(new PageTransitionEvent(type, { persisted: true }))"
    guest.page.evaluate(transition, "pagehide")
    expect(person(host, "Guest 1")).to_contain_text("Away")
    host.press("Shut the best for me").press("Roll two dice")
    guest.page.evaluate(transition, "pageshow")
    agree(host, [guest])
    play_out([host, guest])


@pytest.mark.full
def test_a_hidden_tab_keeps_up_with_slow_timers_and_says_whose_turn_it_is(room):
    host, guest = start(room("tiles=3&rounds=5&shut_wins=false")[0])
    sent = []
    guest.page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(it)))
    set_hidden(guest, True)
    play_turn([host, guest])
    expect(guest.page).to_have_title(re.compile("^Your turn"))
    keep_alive = re.search(b"MQTT\x05.(..)", b"".join(sent), re.S)[1]
    assert int.from_bytes(keep_alive) > 2 * 60


@pytest.mark.full
def test_one_relay_dies_and_the_other_restarts_empty(relays, room, phone):
    players, link = room("tiles=3&rounds=5&shut_wins=false")
    host, guest = start(players)
    relays[1].stop()
    play_turn(players)
    expect(guest.page.locator("#relay-names")).to_contain_text("not reachable")
    host.page.close()
    relays[0].stop()
    expect(room_status(guest)).to_contain_text("No relay can be reached")
    guest.press("Next turn").press("Roll two dice")
    relays[0].start()
    let_pass(8, guest)
    agree(guest, [phone().visit(link)])  # The guest has put the host's document back too.

    relays[0].stop()
    guest.press("Leave the room").press("Leave")
    expect(guest.notices).to_contain_text("the others were not told")


@pytest.mark.full
@pytest.mark.parametrize("grant", [0x00, 0x87], ids=["drops messages", "refuses to subscribe"])
def test_a_relay_that_only_connects_is_not_trusted_or_flooded(grant, relays, new_player, url):
    connect, subscribe, publish = 1, 8, 3
    published = []

    def mock(socket):
        def answer(packet):
            if packet[0] >> 4 == connect:
                socket.send(bytes([0x20, 3, 0, 0, 0]))
            elif packet[0] >> 4 == subscribe:
                socket.send(bytes([0x90, 4, *packet[2:4], 0, grant]))
            elif packet[0] >> 4 == publish:
                published.append(packet)

        socket.on_message(answer)

    player = new_player()
    player.page.route_web_socket(re.compile("127.0.0.1"), mock)
    player.visit(url).press("Play online")
    expect(room_status(player)).to_contain_text("No relay can be reached")
    assert 0 < len(published) <= 8 if grant == 0 else published == []


@pytest.mark.full
def test_bad_messages_are_ignored_and_two_histories_halt(outsider, room, phone):
    (host, guest), link = room("tiles=12")
    start([host, guest])
    earlier = with_keys(host)
    agree(host.press("Roll two dice"), [guest])
    latest = with_keys(host)

    def forged(author, token, signer=None, name=None, **keys):
        own = with_keys(author)
        document = json.loads(own["text"])
        document["serial"] += 1
        document["name"] = name or document["name"]
        log = document["logs"][0]
        log["tokens"] = f"{log['tokens']} {token}".strip()
        sealed = with_keys(signer or author, text=json.dumps(document), **keys)
        return own["topic"], sealed["envelope"]

    legal = f"s{sum(map(int, host.dice.split(',')))}"
    for topic, payload in [
        (latest["topic"], b"junk"),
        (latest["topic"], with_keys(host, text="[" * 1000)["envelope"]),
        (earlier["topic"], earlier["envelope"]),
        forged(host, legal, signer=guest, claimedKey=latest["key"]),
        forged(guest, legal),
        forged(host, "", name="Ann"),
    ]:
        outsider.send(topic, payload)
    # A relay keeps the order, so whoever shows the last message's name has read them all.
    for each in (host, guest):
        expect(person(each, "Ann")).to_have_count(1)
    newcomer = phone().visit(link)
    agree(host, [guest, newcomer])
    assert (guest.phase, guest.tiles("shut")) == ("choose", [])
    outsider.send(*forged(host, legal))  # The same move counts once it is truly signed.
    guest.expect_phase("roll")

    other_history = with_keys(host)["text"].replace('"r2', '"r1')
    rewritten = with_keys(host, text=other_history)
    outsider.send(rewritten["topic"], rewritten["envelope"])
    for each in (guest, newcomer, phone().visit(link)):
        expect(room_status(each)).to_contain_text("Ann signed two different")


@pytest.mark.full
def test_a_result_stands_when_the_relays_lose_it_and_see_nothing_of_it(outsider, relays, room):
    players, link = room("tiles=6&shut_wins=false")
    ann, bob = start(players)
    outsider.subscribe("shutbox/#")
    messages = [outsider.heard.get(timeout=10) for _ in range(4)]
    for message in messages:
        is_document = message.topic.count("/") == 2
        hours = message.properties.MessageExpiryInterval / 3600
        assert round(hours) == (24 if is_document else 6)
        assert not re.search(b"Guest|protocol", message.payload)
        assert link.split(".")[-2] not in message.topic
    assert [each.payload for each in messages if "/here/" in each.topic] == [b"here", b"here"]

    while True:
        play_turn(players)
        ann.page.goto("about:blank")
        play_turn([bob])
        if bob.phase == "match-over":
            break
        agree(bob, [ann.visit(link)])  # The dice are real, so a tie may need another round.
    result = bob.scores()
    bob.page.goto("about:blank")
    for relay in relays:
        relay.stop()
        relay.start()

    expect(person(ann.visit(link), "Guest 1")).to_contain_text("Away")
    let_pass(90, ann)
    expect(ann.page.locator("#wait p")).to_have_text("Waiting for Guest 1.")
    bob.visit(link)
    ann.expect_phase("match-over")
    assert ann.scores() == bob.scores() == result


def publish_over_websocket(relay, payload):
    """Returns once the relay has acknowledged it, or has hung up."""
    sender = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2, transport="websockets", protocol=5)
    answered = threading.Event()
    sender.on_connect = lambda *_: sender.publish("shutbox/size", payload, qos=1)
    sender.on_publish = sender.on_disconnect = lambda *_: answered.set()
    sender.connect("127.0.0.1", relay.websocket_port)
    while not answered.is_set() and sender.loop() == mqtt.MQTT_ERR_SUCCESS:
        pass
    sender.disconnect()


def test_the_shipped_relay_refuses_an_oversized_message_over_websocket(outsider, relays):
    largest_envelope = 420_000
    outsider.subscribe("shutbox/size")
    outsider.send("shutbox/subscribed", b"yes")
    for size in (600_000, largest_envelope):
        publish_over_websocket(relays[0], bytes(size))
    assert len(outsider.heard.get(timeout=10).payload) == largest_envelope


@pytest.mark.full
def test_each_obstacle_has_its_own_message(relays, new_player, host, url, fork_dist):
    for relay in relays:
        relay.stop()
    sockets = []
    player = new_player()
    player.page.on("websocket", lambda socket: sockets.append(socket))
    player.visit(url).roll(4, 5)
    newer = NO_ROOM.replace("=4", "=5")
    for link, message in [(NO_ROOM[:-5], "cut off"), (newer, "different version")]:
        player.page.goto(url + link)
        expect(player.notices).to_contain_text(message)
    player.page.context.set_offline(True)
    player.press("Play online")
    expect(player.notices).to_contain_text("There is no network")
    assert sockets == []
    player.page.context.set_offline(False)
    player.page.goto(url + NO_ROOM)
    expect(room_status(player)).to_contain_text("No relay can be reached")
    player.press("Leave the room")
    expect(player.game).to_have_attribute("data-roll", "4,5")

    insecure = new_player().visit(url.replace("127.0.0.1", INSECURE_HOST)).press("Play online")
    expect(insecure.notices).to_contain_text("needs a secure (https) address")
    assert insecure.score_43().phase == "match-over"

    player.visit(host.deploy(fork_dist, "/plain/") + NO_ROOM)
    expect(player.notices).to_contain_text("built without online play")
    expect(player.button("Play online")).to_have_count(0)


@pytest.mark.full
def test_a_room_that_has_expired(phone, url):
    player = phone().visit(url + NO_ROOM)
    expect(room_status(player)).to_contain_text("Looking for the room")
    let_pass(9, player)
    expect(room_status(player)).to_contain_text("This room was not found")
