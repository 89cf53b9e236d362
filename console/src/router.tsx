import type { Place } from "./address";
import { AppPage } from "./screens/app/page";
import { CatalogPage } from "./screens/catalog/page";
import { DataPage } from "./screens/data/page";
import { NewAppPage } from "./screens/new-app/page";
import { ReviewsPage } from "./screens/reviews/page";
import { RunPage } from "./screens/run/page";
import { SearchPage } from "./screens/search/page";
import { SettingsPage } from "./screens/settings/page";
import { SubjectPage } from "./screens/subject/page";
import { PageHead } from "./ui/layout";
import { Boundary } from "./ui/load";

function screenAt({ section, rest: [first, second] }: Place) {
  if (section === "apps") return first ? <AppPage key={first} id={first} tab={second} /> : <CatalogPage />;
  if (section === "new") return <NewAppPage />;
  if (section === "runs" && first) return <RunPage key={first} id={first} tab={second} />;
  if (section === "reviews") return <ReviewsPage id={first} />;
  if (section === "search") return <SearchPage />;
  if (section === "subjects" && first && second) {
    return <SubjectPage key={`${first}/${second}`} appId={first} subjectKey={second} />;
  }
  if (section === "settings") return <SettingsPage tab={first} id={second} />;
  if (section === "data") return <DataPage tab={first} id={second} />;
  return (
    <PageHead
      title="There is no such page"
      about="Check the address."
      back={{ href: "#/apps", label: "Apps" }}
    />
  );
}

export const Router = ({ place }: { place: Place }) => (
  <Boundary key={place.section}>{screenAt(place)}</Boundary>
);
