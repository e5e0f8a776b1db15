import { Ellipsis, type LucideIcon, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { Menu, MenuItem, MenuTrigger, Popover } from "react-aria-components";
import { useWords } from "../i18n";
import { Button } from "./Button";
import { Confirm, type Opens, type Question, useOpener } from "./Dialog";

interface Item {
  label: string;
  icon: LucideIcon;
  dangerous?: boolean;
  opens?: Opens;
  does?: () => void;
}

/** What can be done to the thing called `name`. An item that is `false` is left out. */
export function RowMenu({ name, label, items }: { name: string; label?: string; items: (Item | false)[] }) {
  const t = useWords();
  const [chosen, setChosen] = useState<Item | null>(null);
  const opener = useOpener(chosen !== null);
  const offered = items.filter((item) => item !== false);
  if (offered.length === 0) return null;
  return (
    <>
      <MenuTrigger>
        {label ? (
          <Button ref={opener} icon={Pencil}>
            {label}
          </Button>
        ) : (
          <Button ref={opener} variant="quiet" small icon={Ellipsis} aria-label={t.common.actionsFor(name)} />
        )}
        <Popover className="popover" placement="bottom end">
          <Menu className="menu">
            {offered.map((item) => (
              <MenuItem
                key={item.label}
                className="menu-item"
                textValue={item.label}
                data-tone={item.dangerous ? "bad" : undefined}
                onAction={item.does ?? (() => setChosen(item))}
              >
                <item.icon />
                {item.label}
              </MenuItem>
            ))}
          </Menu>
        </Popover>
      </MenuTrigger>
      {chosen?.opens?.(() => setChosen(null))}
    </>
  );
}

/** Makes the item that deletes, after asking. */
export function useDeletion() {
  const t = useWords();
  return ({ label = t.common.delete, ...question }: Omit<Question, "action"> & { label?: string }): Item => ({
    label,
    icon: Trash2,
    dangerous: true,
    opens: (close) => <Confirm {...question} action={label} onClose={close} />,
  });
}
