"""An OpenAI-compatible endpoint on loopback that answers from a script."""

import json

from tests.harness.receiver import Receiver, reply

KEY = "model-key-for-tests"


def completion(content):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    body = json.dumps({"object": "chat.completion", "choices": [choice]}).encode()
    return reply(200, body, content_type="application/json")


class ScriptedModel(Receiver):
    """A dict or a text is what the model says. Statuses and functions answer as for `Receiver`."""

    def answer(self, *answers):
        super().answer(*(completion(each) if isinstance(each, dict | str) else each for each in answers))

    @property
    def settings(self):
        return {"DECISIS_MODEL": "scripted", "DECISIS_MODEL_URL": f"{self.url}/v1", "DECISIS_MODEL_KEY": KEY}

    def configure(self, monkeypatch):
        for name, value in self.settings.items():
            monkeypatch.setenv(name, value)
        return self

    @property
    def asked(self):
        """The data of each request."""
        return [json.loads(request.json["messages"][-1]["content"]) for request in self.requests]
