import type { Color, PgnGame, Review, Summary } from "pentachess";
import { tagOf } from "../chess/tags";
import { COLORS, capitalized } from "../chess/words";

const COUNTS = [
  ["inaccuracies", "inaccuracy"],
  ["mistakes", "mistake"],
  ["blunders", "blunder"],
] as const satisfies [keyof Summary, string][];

/** How each player did. */
export function SummaryTable({ game, summary }: { game: PgnGame; summary: Review["summary"] | undefined }) {
  function row(color: Color) {
    const own = summary?.[color];
    return (
      <tr key={color}>
        <th scope="row">
          <span class={`disc ${color}`} />
          {tagOf(game, color) ?? capitalized(color)}
        </th>
        {COUNTS.map(([field, name]) => (
          <td key={field} class={own?.[field] ? name : ""}>
            {own?.[field] ?? "–"}
          </td>
        ))}
        <td>{own ? `${(own.meanLoss * 100).toFixed(1)}%` : "–"}</td>
      </tr>
    );
  }

  return (
    <table class="summary" aria-label="Summary">
      <thead>
        <tr>
          <th scope="col">Player</th>
          {COUNTS.map(([field]) => (
            <th key={field} scope="col">
              {capitalized(field)}
            </th>
          ))}
          <th scope="col" title="The winning chances that the average move gave away">
            Avg. loss
          </th>
        </tr>
      </thead>
      <tbody>{COLORS.map(row)}</tbody>
    </table>
  );
}
