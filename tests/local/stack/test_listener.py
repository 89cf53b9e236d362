import time
from contextlib import closing

import httpx
from waitress import wasyncore
from waitress.channel import HTTPChannel
from werkzeug import Response

from decisis_local.stack.gateway import listener


def test_the_loop_does_not_spin_while_a_thread_sends(monkeypatch):
    polls, own, poll, send = [], set(), wasyncore.poll2, HTTPChannel.send

    def counted(seconds, sockets):
        polls.append(id(sockets))
        poll(seconds, sockets)

    def slowly(channel, *arguments, **options):
        own.add(id(channel._map))
        channel.server.pull_trigger()  # As another request would.
        time.sleep(0.1)
        return send(channel, *arguments, **options)

    monkeypatch.setattr(wasyncore, "poll2", counted)
    monkeypatch.setattr(HTTPChannel, "send", slowly)
    with closing(listener.bind(0)) as port, listener.serving(port, Response("whole")):
        assert httpx.get(listener.url_of(port), trust_env=False).text == "whole"
        assert 0 < sum(each in own for each in polls) < 30
