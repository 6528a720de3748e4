import { effect, signal } from "@preact/signals";
import { read, write } from "./storage";

interface Preferences {
  theme: "system" | "light" | "dark";
  sound: boolean;
  /** Whether the engine runs on the analysis board. */
  evaluation: boolean;
}

function stored(): Preferences {
  const { theme, sound, evaluation } = read("localStorage", "preferences");
  return {
    theme: theme === "light" || theme === "dark" ? theme : "system",
    sound: sound !== false,
    evaluation: evaluation !== false,
  };
}

export const preferences = signal(stored());

export function prefer(change: Partial<Preferences>) {
  preferences.value = { ...preferences.value, ...change };
  write("localStorage", "preferences", { ...stored(), ...change });
}

effect(() => {
  document.documentElement.dataset.theme = preferences.value.theme;
});
