import type { ComponentProps } from "react";
import { Form as AriaForm } from "react-aria-components";

interface Props extends Omit<ComponentProps<typeof AriaForm>, "onSubmit"> {
  /** Meanwhile, Enter in a field sends nothing. */
  isPending?: boolean;
  onSubmit: () => void;
}

export function Form({ isPending, onSubmit, ...props }: Props) {
  return (
    <AriaForm
      className="stack"
      {...props}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) onSubmit();
      }}
    />
  );
}
