import { api } from "../../api/client";
import { Back } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { loadApps } from "../catalog/use-apps";
import { deadLetters, ofBinding } from "../deliveries/delivery";
import { Deliveries } from "../deliveries/list";
import { Bindings } from "./bindings";
import { Destinations } from "./destinations";

export function DeliveryTab({ id }: { id?: string }) {
  const load = useLoad(async (signal) => {
    const [destinations, bindings, apps] = await Promise.all([
      api.all("/v1/delivery/destinations", {}, { signal }),
      api.all("/v1/delivery/bindings", {}, { signal }),
      loadApps(signal),
    ]);
    return { destinations, bindings, apps };
  });
  return (
    <Loaded of={load}>
      {(all) =>
        id ? (
          <>
            <Back href="#/settings/delivery" label="All bindings" />
            <Deliveries
              key={id}
              title="Deliveries"
              about={all.bindings.find((each) => each.id === id)?.name}
              source={ofBinding(id)}
            />
          </>
        ) : (
          <>
            <Destinations destinations={all.destinations} />
            <Bindings {...all} />
            <Deliveries
              title="Given up"
              about="What bindings, webhooks and hosted apps did not take, after every retry."
              source={deadLetters}
              none="Nothing was given up"
            />
          </>
        )
      }
    </Loaded>
  );
}
