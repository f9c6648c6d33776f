import { Button } from "@pliant/ui/buttons.tsx";
import { Checkbox } from "@pliant/ui/fields.tsx";
import { Notices } from "@pliant/ui/notice-list.tsx";
import { Keyboard } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { character, characterProblem } from "../live/character.ts";
import { prefer, preferences } from "../session/preferences.ts";
import { change, info, isConnected, isTakenOver, settings } from "../session/state.ts";
import { ActingPanel } from "./acting.tsx";
import { CameraPanel, MicrophonePanel, SourcesPanel, TrackingPanel } from "./devices.tsx";
import { showHotkeys } from "./hotkeys-dialog.tsx";
import { ObsPanel } from "./obs-panel.tsx";
import { Preview } from "./preview.tsx";
import { TakesPanel, VideoPanel } from "./recording.tsx";
import { SceneBar } from "./scene-bar.tsx";

function Header() {
  const name = info.value?.name;
  const isBusy = !character.value && !characterProblem.value;
  useEffect(() => {
    document.title = name ? `${name} · Pliant studio` : "Pliant studio";
    document.body.ariaBusy = String(isBusy);
  }, [name, isBusy]);
  return (
    <header class="top">
      <img src="icon.svg" alt="Pliant" width={20} height={20} />
      <h1>{name}</h1>
      <span class="spacer" />
      {Boolean(character.value?.sounds.size) && (
        <Checkbox
          label="Play its sounds here too"
          value={preferences.value.playsSounds}
          onChange={(playsSounds) => prefer({ playsSounds })}
        />
      )}
      <span title="Tracks and draws less often, and leaves the processor to your game">
        <Checkbox
          label="Low power"
          value={settings.value.lowPower}
          onChange={(lowPower) => change({ lowPower })}
        />
      </span>
      <Button icon={Keyboard} onClick={showHotkeys}>
        Hotkeys
      </Button>
    </header>
  );
}

function Banner() {
  if (isTakenOver.value) {
    return (
      <p class="banner" role="alert">
        Another tab has the studio now, and OBS follows that one.
        <Button onClick={() => location.reload()}>Use this one</Button>
      </p>
    );
  }
  if (!isConnected.value) {
    return (
      <p class="banner" role="alert">
        Pliant has stopped, so OBS gets nothing. Start it again, and this page carries on.
      </p>
    );
  }
  return character.value && characterProblem.value ? (
    <p class="banner" role="alert">
      The last edit can't be shown: {characterProblem.value}
    </p>
  ) : null;
}

export function Studio() {
  return (
    <div class="studio">
      <Header />
      <aside class="panel inputs" aria-label="Inputs">
        <CameraPanel />
        <MicrophonePanel />
        <SourcesPanel />
        <TrackingPanel />
      </aside>
      <main>
        <Banner />
        <Preview />
        <SceneBar />
        <div class="recorders">
          <TakesPanel />
          <VideoPanel />
        </div>
      </main>
      <aside class="panel acting" aria-label="Acting">
        <ObsPanel />
        <ActingPanel />
      </aside>
      <Notices />
    </div>
  );
}
