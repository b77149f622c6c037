import { useState } from "react";
import type { BattleArchive } from "../../src/server/battles/shapes.js";
import { Button } from "../design/button.js";
import { saveJson } from "../documents/files.js";
import { ReplayViewer } from "../replay/viewer.js";
import { Answered } from "../server/answered.js";
import { useQuery } from "../server/use-query.js";
import { getArchive } from "./api.js";

export function Aftermath({ id }: { id: string }) {
  // An archive never changes, and one fetched again would start the replay over.
  const [kept, setKept] = useState<BattleArchive>();
  const query = useQuery(getArchive, kept ? undefined : { id });
  if (query.value && !kept) setKept(query.value);
  return (
    <Answered query={{ ...query, value: kept }} what="the replay">
      {(archive) => (
        <>
          <ReplayViewer report={archive.report} ruleset={archive.ruleset} />
          <div className="row">
            <Button icon="save" onClick={() => saveJson(`battle-${id}.json`, archive)}>
              Save the archive
            </Button>
          </div>
        </>
      )}
    </Answered>
  );
}
