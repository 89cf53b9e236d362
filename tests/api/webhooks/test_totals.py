from tests.harness.apps import CLAIM, TestApp, ok


def test_the_total_of_deliveries_follows_their_status_and_their_expiry(api, stack, receiver, travel):
    place = {"name": "Ours", "type": "webhook", "config": {"url": receiver.url}}
    destination = ok(api.post("/v1/delivery/destinations", json=place), 201)
    bound = {
        "name": "Ours",
        "signal_filter": {"event_type": "app.run.completed"},
        "destination_id": destination["id"],
    }
    binding = ok(api.post("/v1/delivery/bindings", json=bound), 201)
    app = TestApp.live(api, CLAIM)

    def totals():
        queries = [{}, {"binding_id": binding["id"]}, {"status": "delivered"}, {"status": "pending"}]
        pages = [ok(api.get("/v1/delivery/items", params=query)) for query in queries]
        assert [page["total"] for page in pages] == [len(page["items"]) for page in pages]
        return [page["total"] for page in pages]

    for runs in (2, 1):
        for _ in range(runs):
            app.run({"amount": 1})
        stack.drain()
        travel(14 * 86_400)
    assert totals() == [3, 3, 3, 0]
    travel(4 * 86_400)
    assert totals() == [1, 1, 1, 0]
