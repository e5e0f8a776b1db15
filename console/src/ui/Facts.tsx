import type { HTMLAttributes, ReactNode } from "react";

type Fact = readonly [name: ReactNode, value: ReactNode];

/** Names beside their values. A fact with no value is left out. */
export function Facts({ of: facts, ...props }: { of: Fact[] } & HTMLAttributes<HTMLElement>) {
  return (
    <dl className="facts" {...props}>
      {facts.map(
        ([name, value], index) =>
          Boolean(value) && (
            <div key={index}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
