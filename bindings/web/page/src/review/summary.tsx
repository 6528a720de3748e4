import type { PgnGame, Review, Summary } from "pentachess";
import { COLORS, capitalized, tagOf } from "../chess/words";

const COUNTS = [
  ["inaccuracies", "inaccuracy"],
  ["mistakes", "mistake"],
  ["blunders", "blunder"],
] as const satisfies [keyof Summary, string][];

/** How each player did. */
export function SummaryTable({ game, summary }: { game: PgnGame; summary: Review["summary"] | undefined }) {
  return (
    <table class="summary" aria-label="Summary">
      <thead>
        <tr>
          <td />
          {COLORS.map((color) => (
            <th key={color} scope="col">
              <span class={`disc ${color}`} />
              {tagOf(game, color) ?? capitalized(color)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {COUNTS.map(([field, judgement]) => (
          <tr key={field}>
            <th scope="row">{capitalized(field)}</th>
            {COLORS.map((color) => (
              <td key={color} class={summary?.[color][field] ? judgement : ""}>
                {summary?.[color][field] ?? "–"}
              </td>
            ))}
          </tr>
        ))}
        <tr>
          <th scope="row" title="The winning chances that the average move gave away">
            Avg. loss
          </th>
          {COLORS.map((color) => (
            <td key={color}>{summary ? `${(summary[color].meanLoss * 100).toFixed(1)}%` : "–"}</td>
          ))}
        </tr>
      </tbody>
    </table>
  );
}
