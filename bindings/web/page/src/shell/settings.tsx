import { prefer, preferences } from "../store/preferences";
import { Choice, Switch } from "../ui/controls";
import { Dialog } from "../ui/dialog";

const KEYS = [
  ["m", "Type a move"],
  ["Tab, arrows, Enter", "Move on the board"],
  ["← →, Home, End", "Step through the moves"],
  ["v", "Next variation"],
  ["f", "Flip the board"],
  ["h", "Hint"],
  ["n", "Move now, or next puzzle"],
  ["p", "Previous puzzle"],
  ["e", "Engine on or off, in Analyse"],
  ["b, s", "Play or speak its best move"],
];

export function SettingsDialog({ onClose }: { onClose: () => void }) {
  const { theme, sound } = preferences.value;
  return (
    <Dialog title="Settings and keys" onClose={onClose}>
      <Choice
        label="Theme"
        value={theme}
        onChange={(chosen) => prefer({ theme: chosen })}
        options={[
          ["system", "Automatic"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
      />
      <Switch label="Sound" on={sound} onChange={(on) => prefer({ sound: on })} />
      <dl class="keys">
        {KEYS.map(([keys, action]) => (
          <div key={keys}>
            <dt>{action}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
      <p class="note">Drag with the right mouse button to draw arrows. All runs in this browser, and works offline.</p>
    </Dialog>
  );
}
