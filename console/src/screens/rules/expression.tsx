import { useTranslation } from "./conditions";
import { conditionInWords, valueInWords } from "./in-words";

interface ExpressionProps {
  source: string;
  as: "condition" | "value";
}

/** In words where it has them, above the expression itself. */
export function Expression({ source, as }: ExpressionProps) {
  const { condition, value } = useTranslation(source).translation ?? {};
  const words = as === "value" && value ? valueInWords(value) : condition && conditionInWords(condition);
  return (
    <div class="expression">
      {words && words !== source && <p>{words}</p>}
      <code>{source}</code>
    </div>
  );
}
