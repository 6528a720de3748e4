import { failure, startEngine } from "../engine";
import { Button } from "../ui/controls";
import { announcements, dismiss, notices } from "../ui/notices";

export function Banners() {
  return (
    <div class="banners">
      {failure.value && (
        <div class="banner failure" role="alert">
          <p>{failure.value} Your game is safe.</p>
          <Button label="Try again" onClick={() => void startEngine()} />
        </div>
      )}
      {notices.value.map((text) => (
        <div key={text} class="banner" role="alert">
          <p>{text}</p>
          <Button look="bare" icon="close" label="Dismiss" onClick={() => dismiss(text)} />
        </div>
      ))}
    </div>
  );
}

/** Heard, not seen. */
export function Announcer() {
  return (
    <div class="unseen" role="log" aria-live="polite" aria-relevant="additions">
      {announcements.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
}
