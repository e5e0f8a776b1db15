import { Check, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button, Header, Menu, MenuItem, MenuSection, MenuTrigger, Popover, Text } from "react-aria-components";
import type { Tone } from "../ui/Badge";

interface Option<T> {
  id: T;
  name: string;
  hint?: ReactNode;
  isDisabled?: boolean;
}

interface Props<T> {
  label: string;
  icon: LucideIcon;
  /** What is chosen, in words. */
  shown: string;
  beside?: ReactNode;
  besideWords?: string;
  tone?: Tone;
  testId: string;
  state?: string;
  options: Option<T>[];
  value: T;
  onChange: (id: T) => void;
  /** More menu items, under the options. */
  children?: ReactNode;
}

/** One setting under the message box: it shows what is chosen, and opens to the choices. */
export function Picker<T extends string>({ label, icon: Icon, shown, options, value, children, ...props }: Props<T>) {
  return (
    <MenuTrigger>
      <Button
        className="chip"
        aria-label={`${label}: ${shown} ${props.besideWords ?? ""}`.trim()}
        data-tone={props.tone}
        data-testid={props.testId}
        data-state={props.state ?? value}
      >
        <Icon />
        <bdi className="one-line">{shown}</bdi>
        {props.beside && <> {props.beside}</>}
      </Button>
      <Popover className="popover picker" placement="top start">
        <Menu className="menu">
          <MenuSection selectionMode="single" selectedKeys={[value]}>
            <Header>{label}</Header>
            {options.map(({ id, name, hint, isDisabled }) => (
              <MenuItem
                key={id}
                id={id}
                textValue={name}
                className="menu-item option"
                isDisabled={isDisabled}
                onAction={() => id !== value && props.onChange(id)}
              >
                <span>
                  <Text slot="label">
                    <bdi>{name}</bdi>
                  </Text>
                  {hint && <Text slot="description">{hint}</Text>}
                </span>
                {id === value && <Check />}
              </MenuItem>
            ))}
          </MenuSection>
          {children && <MenuSection className="picker-more">{children}</MenuSection>}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
