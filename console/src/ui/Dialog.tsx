import type { UseMutationResult } from "@tanstack/react-query";
import { type LucideIcon, X } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import type { List } from "../api/client";
import { useChange } from "../api/queries";
import { useWords } from "../i18n";
import { Button } from "./Button";
import { Form } from "./Form";
import { RequestError } from "./Notice";

interface Props {
  title: string;
  onClose: () => void;
  shape?: "narrow" | "roomy" | "wide" | "picture" | "drawer";
  /** For what is shown only once, which a stray click outside must not lose. */
  holdsOn?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, shape = "narrow", holdsOn, children }: Props) {
  const t = useWords();
  return (
    <ModalOverlay isOpen isDismissable={!holdsOn} onOpenChange={onClose} className="overlay">
      <Modal className={`modal ${shape}`}>
        <AriaDialog className="dialog">
          <div className="dialog-head">
            <Heading slot="title">{title}</Heading>
            <Button variant="quiet" icon={X} aria-label={t.common.close} onPress={onClose} />
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

interface FormProps extends Props {
  action: string;
  dangerous?: boolean;
  isIncomplete?: boolean;
  /** It shows an answer and changes nothing, so there is nothing to cancel. */
  onlyAsks?: boolean;
  request: Pick<UseMutationResult, "isPending" | "error">;
  onSubmit: () => void;
}

export function FormDialog({
  action,
  dangerous,
  isIncomplete,
  onlyAsks,
  request,
  onSubmit,
  children,
  ...dialog
}: FormProps) {
  const t = useWords();
  return (
    <Dialog {...dialog}>
      <Form isPending={request.isPending} onSubmit={onSubmit}>
        {children}
        <RequestError error={request.error} />
        <div className="actions end">
          <Button onPress={dialog.onClose}>{onlyAsks ? t.common.close : t.common.cancel}</Button>
          <Button
            type="submit"
            variant={dangerous ? "danger" : "primary"}
            isDisabled={isIncomplete}
            isPending={request.isPending}
          >
            {action}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

interface ChangeProps extends Omit<FormProps, "request" | "onSubmit"> {
  change: () => Promise<unknown>;
  refreshes: List[];
}

/** A form that makes one request, and closes when that has worked. */
export function ChangeDialog({ change, refreshes, ...form }: ChangeProps) {
  const request = useChange(change, refreshes, form.onClose);
  return <FormDialog {...form} request={request} onSubmit={request.mutate} />;
}

export function ShownOnce({ children, ...dialog }: Props) {
  return (
    <Dialog {...dialog} holdsOn>
      {children}
      <div className="actions end">
        <Button variant="primary" onPress={dialog.onClose}>
          {useWords().common.done}
        </Button>
      </div>
    </Dialog>
  );
}

export type Opens = (onClose: () => void) => ReactNode;

/** For the button that opens a dialog. React Aria loses track of it when a form gives way to its result. */
export function useOpener(isOpen: boolean) {
  const opener = useRef<HTMLButtonElement>(null);
  const wasOpen = useRef(false);
  useEffect(() => {
    if (wasOpen.current && !isOpen) opener.current?.focus();
    wasOpen.current = isOpen;
  }, [isOpen]);
  return opener;
}

export function DialogButton({ opens, ...button }: ComponentProps<typeof Button> & { opens: Opens }) {
  const [isOpen, setOpen] = useState(false);
  const opener = useOpener(isOpen);
  return (
    <>
      <Button {...button} aria-haspopup="dialog" ref={opener} onPress={() => setOpen(true)} />
      {isOpen && opens(() => setOpen(false))}
    </>
  );
}

export interface Question extends Pick<ChangeProps, "title" | "action" | "dangerous" | "change" | "refreshes"> {
  hint: string;
}

/** Asks before a change that needs nothing filled in. */
export function Confirm({ hint, ...form }: Question & Pick<Props, "onClose">) {
  return (
    <ChangeDialog dangerous {...form}>
      <p>{hint}</p>
    </ChangeDialog>
  );
}

/** A button that takes something away, after asking. It is small, for a row. */
export function ConfirmButton({ icon, small = true, ...question }: Question & { icon?: LucideIcon; small?: boolean }) {
  return (
    <DialogButton small={small} icon={icon} opens={(close) => <Confirm {...question} onClose={close} />}>
      {question.action}
    </DialogButton>
  );
}
