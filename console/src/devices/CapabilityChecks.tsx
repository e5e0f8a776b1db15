import { useState } from "react";
import { useDeviceWords } from "../i18n/devices";
import { Checks, Field } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { Tags } from "../ui/Tags";
import { useCapabilityProviders, useKnownCapabilities } from "./known";

const PATTERN = /^[a-z0-9_-]+(\.[a-z0-9_-]+)*\.([a-z0-9_-]+|\*)$/;

interface Props {
  /** Offer `*`. Leave it out where choosing nothing already means everything. */
  withEverything?: boolean;
  /** Offer the server's own tools too. */
  withServer?: boolean;
  /** Offer nothing beyond these patterns. */
  within?: string[];
  value: string[];
  onChange: (patterns: string[]) => void;
}

/** Whole families, and under them single capabilities, where one that no device offers yet can be typed. */
export function CapabilityChecks({ withEverything, withServer = false, within = ["*"], value, onChange }: Props) {
  const w = useDeviceWords();
  const providers = useCapabilityProviders(withServer).data;
  const ofProviders = withServer ? (providers?.flatMap(({ capabilities }) => capabilities) ?? []) : [];
  const offered = [...useKnownCapabilities(), ...ofProviders].sort();
  // A pattern that was written elsewhere stays on offer, even if no device has it.
  const [given] = useState(value);
  const [typed, setTyped] = useState("");
  const sought = typed.trim().toLowerCase();
  const families = offered.map((id) => id.replace(/\..*/, ".*"));
  const isWide = (pattern: string) => pattern.endsWith("*");
  const isWithin = (pattern: string) =>
    within.some((bound) => (isWide(bound) ? pattern.startsWith(bound.slice(0, -1)) : pattern === bound));
  const patterns = [...new Set([...(withEverything ? ["*"] : []), ...families, ...offered, ...given, ...value])].filter(
    isWithin,
  );
  const written = PATTERN.test(sought) && isWithin(sought) ? [sought] : [];
  const found = [...new Set([...patterns.filter((each) => !isWide(each) && each.includes(sought)), ...written])];
  const checks = (label: string, options: string[]) => (
    <Checks
      label={label}
      inline
      options={options.map((each) => [each, each === "*" ? w.everything : each] as const)}
      value={value}
      onChange={onChange}
    />
  );
  return (
    <div className="field">
      {checks(w.capabilities, patterns.filter(isWide))}
      <Tags items={value.filter((each) => !isWide(each))} />
      <Fold title={w.single}>
        <Field
          label={w.pattern}
          example="mcp.tracker.*"
          spellCheck="false"
          maxLength={200}
          value={typed}
          onChange={setTyped}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.nativeEvent.isComposing) {
              event.continuePropagation();
              return;
            }
            // It would send the form without what was typed.
            event.preventDefault();
            onChange([...new Set([...value, ...written])]);
          }}
        />
        {found.length > 0 ? checks("", found) : <p className="aside">{w.noPattern}</p>}
      </Fold>
    </div>
  );
}

export function CapabilityTags({ patterns }: { patterns: string[] }) {
  const { everything } = useDeviceWords();
  return <Tags items={patterns.map((each) => (each === "*" ? everything : each))} />;
}
