import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Place, path } from "../address";
import { api, type Schema } from "../api/client";
import { ROLES, session } from "../api/session";
import { SearchBox } from "../screens/search/box";
import { Button } from "../ui/button";
import { count } from "../ui/format";
import { Icon, type IconName } from "../ui/icon";
import { useLoad } from "../ui/load";
import { signOut } from "./oidc";
import { flipTheme } from "./theme";

type Me = Schema<"Me">;

const SECTIONS: [section: string, label: string, icon: IconName][] = [
  ["apps", "Apps", "apps"],
  ["reviews", "Reviews", "inbox"],
  ["data", "Data", "data"],
  ["settings", "Settings", "settings"],
];
const UNDER_APPS = ["runs", "new", "subjects"];

function WorkspacePicker({ me }: { me: Me }) {
  if (me.workspaces.length === 1) return <div class="workspace">{me.workspaces[0]?.name}</div>;
  const choose = (id: string) => {
    session.choose(id);
    location.assign(location.pathname);
  };
  return (
    <select
      aria-label="Workspace"
      value={me.workspace_id ?? ""}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {me.workspaces.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}

// A failure in the next two costs only a count or the pins; the screen beside them reports its own.

function Waiting({ place }: { place: Place }) {
  const open = useLoad(
    () => api.get("/v1/reviews", { waiting: true, limit: 1 }),
    [place.section, ...place.rest.slice(0, 1)],
  );
  return <span class="tally">{open.data?.total ? count(open.data.total) : null}</span>;
}

function Pins({ place }: { place: Place }) {
  const catalog = useLoad(() => api.get("/v1/apps"), [place.section]);
  const pinned = catalog.data?.apps.filter((app) => app.nav_pinned) ?? [];
  return (
    <nav class="pins" aria-label="Pinned apps">
      {pinned.length > 0 && <div class="eyebrow">Pinned</div>}
      {pinned.map((app) => (
        <a key={app.id} href={path`#/apps/${app.id}`} aria-current={place.rest[0] === app.id || undefined}>
          <Icon name="pin" />
          <span class="clip">{app.display_name}</span>
        </a>
      ))}
    </nav>
  );
}

/** What stands around every screen. */
export function Frame({ me, place, children }: { me: Me; place: Place; children: ComponentChildren }) {
  const main = useRef<HTMLElement>(null);
  const current = UNDER_APPS.includes(place.section) ? "apps" : place.section;
  // The inbox names its open review in the address, and moves the focus itself.
  const page = place.section === "reviews" ? "" : place.rest[0];
  useEffect(() => {
    if (!document.activeElement?.matches("input, .tabs a")) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place.section, page]);

  return (
    <div class="shell">
      <button type="button" class="button skip" onClick={() => main.current?.focus()}>
        Skip to content
      </button>
      <header class="sidebar">
        <div class="brand">
          <img src="mark.svg" alt="" />
          <div>
            <strong>Decisis</strong>
            <WorkspacePicker me={me} />
          </div>
        </div>
        <SearchBox />
        <nav class="sections" aria-label="Sections">
          {SECTIONS.map(([section, label, icon]) => (
            <a key={section} href={`#/${section}`} aria-current={section === current ? "page" : undefined}>
              <Icon name={icon} />
              {label}
              {section === "reviews" && <Waiting place={place} />}
            </a>
          ))}
        </nav>
        <Pins place={place} />
        <div class="account">
          <div class="who">
            <div class="clip" title={me.label}>
              {me.label}
            </div>
            <div class="muted">{me.role ? ROLES[me.role] : "API key"}</div>
          </div>
          <Button onClick={flipTheme} icon="theme" bare>
            Switch light and dark
          </Button>
          <Button onClick={signOut} icon="leave" bare>
            Sign out
          </Button>
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        {children}
      </main>
    </div>
  );
}
