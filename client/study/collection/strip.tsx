import type { CollectedScene, Collection } from "../../api.gen";
import "./collection.css";

export const countOf = ({ scenes }: Collection): number => scenes.flatMap(({ lines }) => lines).length;

/** A scene from its first line to its last, with a mark at each line that has been collected. */
export function SceneStrip({ scene }: { scene?: CollectedScene }) {
  return (
    <svg
      class="scene-strip"
      viewBox={`0 0 ${scene?.size ?? 1} 1`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      {scene?.lines.map(({ at }) => (
        <rect key={at} x={at} width="1" height="1" vector-effect="non-scaling-stroke" />
      ))}
    </svg>
  );
}
