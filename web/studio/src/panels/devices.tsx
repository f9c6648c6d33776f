// The camera's and the microphone's panels, and what each of them drives.

import { Button } from "@pliant/ui/buttons.tsx";
import { Checkbox, type Option, Select, SelectField } from "@pliant/ui/fields.tsx";
import { labelOf } from "@pliant/ui/labels.ts";
import { Folded, Help, Row, Section } from "@pliant/ui/layout.tsx";
import { computed } from "@preact/signals";
import { Mic, ScanFace, Video } from "lucide-preact";
import { useCallback } from "preact/hooks";
import { type DeviceStatus, listDevices } from "../devices/device.ts";
import { GROUPS, type Source } from "../motion/mixer.ts";
import { calibrate, calibrationStep, camera, microphone } from "../session/inputs.ts";
import { readout } from "../session/performance.ts";
import { prefer, preferences, preferForFace } from "../session/preferences.ts";
import { change, settings } from "../session/state.ts";
import { Range } from "./range.tsx";
import { Status } from "./status.tsx";

const DEVICES = {
  camera: { kind: "videoinput", icon: Video },
  microphone: { kind: "audioinput", icon: Mic },
} as const;

const seesFace = computed(() => readout.value.seesFace);

function DeviceSwitch({ name, status }: { name: keyof typeof DEVICES; status?: DeviceStatus }) {
  const { kind, icon } = DEVICES[name];
  const { on, id } = preferences.value[name];
  const options = listDevices(kind).value.map((device) => ({ ...device, value: device.id }));
  if (id !== "" && !options.some((option) => option.id === id)) {
    options.push({ id, value: id, label: "Not connected" });
  }
  return (
    <>
      <Button
        icon={icon}
        look={on ? undefined : "primary"}
        onClick={() => prefer({ [name]: { on: !on, id } })}
      >
        {on ? `Stop the ${name}` : `Start the ${name}`}
      </Button>
      {on && (
        <Select
          label={labelOf(name)}
          value={id}
          options={options}
          none={`The usual ${name}`}
          onChange={(chosen) => prefer({ [name]: { on, id: chosen } })}
        />
      )}
      {status?.state === "starting" && <Status tone="busy">Starting…</Status>}
      {status?.message && <Status tone="bad">{status.message}</Status>}
    </>
  );
}

function CameraView() {
  const stream = camera.stream.value;
  const attach = useCallback(
    (video: HTMLVideoElement | null) => {
      if (video) {
        video.srcObject = stream ?? null;
      }
    },
    [stream],
  );
  const { mirror } = preferences.value.face;
  return <video class={`camera ${mirror ? "mirrored" : ""}`} ref={attach} autoplay muted />;
}

export function CameraPanel() {
  const status = camera.status.value;
  const { face, showsCamera } = preferences.value;
  return (
    <Section title="Camera">
      <DeviceSwitch name="camera" status={status} />
      {status.state === "off" && <Help>It follows your face. No picture leaves this page.</Help>}
      {status.state === "on" && (
        <>
          {showsCamera && <CameraView />}
          <Status tone={seesFace.value ? "good" : "busy"}>
            {seesFace.value ? "Following your face" : "Looking for a face…"}
          </Status>
          <Button
            icon={ScanFace}
            title="Learns where you look when at rest, and how far each eye closes"
            disabled={calibrationStep.value !== undefined}
            onClick={calibrate}
          >
            {face.calibration ? "Calibrate again" : "Calibrate"}
          </Button>
          <Row>
            <Checkbox
              label="Mirror"
              value={face.mirror}
              onChange={(mirror) => preferForFace({ mirror })}
            />
            <Checkbox
              label="Show my face"
              value={showsCamera}
              onChange={(shows) => prefer({ showsCamera: shows })}
            />
          </Row>
        </>
      )}
    </Section>
  );
}

export function TrackingPanel() {
  const { sensitivity, smoothing, calibration } = preferences.value.face;
  return (
    <Folded title="Camera sensitivity">
      {GROUPS.map((group) => (
        <Range
          key={group}
          label={labelOf(group)}
          value={sensitivity[group]}
          min={0.25}
          max={2}
          onChange={(value) => preferForFace({ sensitivity: { ...sensitivity, [group]: value } })}
        />
      ))}
      <Range
        label="Smoothing"
        value={smoothing}
        onChange={(value) => preferForFace({ smoothing: value })}
      />
      <Button disabled={!calibration} onClick={() => preferForFace({ calibration: undefined })}>
        Forget the calibration
      </Button>
    </Folded>
  );
}

function Meters() {
  const { levels } = readout.value;
  return (
    <div class="meters">
      {levels.map((level, channel) => (
        <meter key={channel} aria-label={`Level of channel ${channel + 1}`} value={level} />
      ))}
    </div>
  );
}

export function MicrophonePanel() {
  const status = microphone.status.value;
  return (
    <Section title="Microphone">
      <DeviceSwitch name="microphone" status={status} />
      {status.state === "off" && <Help>It moves the lips. No sound leaves this page.</Help>}
      {status.state === "on" && (
        <>
          <Meters />
          <Range
            label="Sensitivity"
            value={preferences.value.voiceSensitivity}
            onChange={(voiceSensitivity) => prefer({ voiceSensitivity })}
          />
        </>
      )}
    </Section>
  );
}

const SOURCE_OPTIONS: Option<Source>[] = [
  { value: "auto", label: "Whatever is on" },
  { value: "camera", label: "Camera" },
  { value: "microphone", label: "Microphone" },
  { value: "take", label: "The playing take" },
  { value: "life", label: "Automatic life" },
];

export function SourcesPanel() {
  const { sources } = settings.value;
  return (
    <Section title="Sources">
      {GROUPS.map((group) => (
        <SelectField
          key={group}
          label={labelOf(group)}
          value={sources[group]}
          options={SOURCE_OPTIONS}
          onChange={(source) => change({ sources: { ...sources, [group]: source } })}
        />
      ))}
    </Section>
  );
}
