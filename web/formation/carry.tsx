// Picking ships up and putting them down: with a pointer through dnd-kit, and with keys from position to position.
import {
  DndContext,
  DragOverlay,
  MouseSensor,
  pointerWithin,
  TouchSensor,
  useDraggable,
  useSensor,
  useSensors,
} from "@dnd-kit/core";
import { createContext, type KeyboardEvent, type ReactNode, useContext, useState } from "react";
import { classes } from "../design/classes.js";
import type { Handful } from "./arrange.js";

export interface Carried {
  id: string;
  ships: Handful;
  /** The position that they would land in. */
  over: string | undefined;
  byKeys: boolean;
}

interface Hand {
  carried: Carried | undefined;
  onKeyDown(event: KeyboardEvent, id: string, ships: Handful): void;
  onBlur(): void;
}

const HandContext = createContext<Hand>({ carried: undefined, onKeyDown: () => {}, onBlur: () => {} });
export const useCarried = (): Carried | undefined => useContext(HandContext).carried;

const STEPS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
const AFTER_A_NUDGE = { activationConstraint: { distance: 5 } };
const silent = () => undefined;
const ACCESSIBILITY = {
  screenReaderInstructions: {
    draggable:
      "Space picks these ships up, the arrow keys choose a position, and Space puts them down. Escape cancels.",
  },
  announcements: { onDragStart: silent, onDragOver: silent, onDragEnd: silent, onDragCancel: silent },
};

interface Props {
  /** In the order that the arrow keys visit them. */
  positions: readonly string[];
  onLift(): void;
  onDrop(ships: Handful, to: string, byKeys: boolean): void;
  /** What follows the pointer. */
  draw(ships: Handful): ReactNode;
  /** What a screen reader hears on the way. */
  tell(carried: Carried): string;
  children: ReactNode;
}

export function Carrying({ positions, onLift, onDrop, draw, tell, children }: Props) {
  const [carried, setCarried] = useState<Carried>();
  const sensors = useSensors(useSensor(MouseSensor, AFTER_A_NUDGE), useSensor(TouchSensor, AFTER_A_NUDGE));

  function lift(lifted: Carried): void {
    onLift();
    setCarried(lifted);
  }

  function drop(to: string | undefined): void {
    setCarried(undefined);
    if (carried && to !== undefined) onDrop(carried.ships, to, carried.byKeys);
  }

  function onKeyDown(event: KeyboardEvent, id: string, ships: Handful): void {
    const step = STEPS[event.key];
    if (!carried && event.key === " ") lift({ id, ships, over: ships.position ?? positions[0], byKeys: true });
    else if (!carried?.byKeys) return;
    else if (event.key === " " || event.key === "Enter") drop(carried.over);
    else if (event.key === "Escape") drop(undefined);
    else if (step === undefined) return;
    else {
      const next = (positions.indexOf(carried.over ?? "") + step) % positions.length;
      setCarried({ ...carried, over: positions.at(next) });
    }
    event.preventDefault();
  }

  return (
    <DndContext
      sensors={sensors}
      collisionDetection={pointerWithin}
      accessibility={ACCESSIBILITY}
      autoScroll={{ threshold: { x: 0, y: 0.08 } }}
      onDragStart={({ active }) =>
        lift({ id: String(active.id), ships: active.data.current?.ships, over: undefined, byKeys: false })
      }
      onDragOver={({ over }) => setCarried((now) => now && { ...now, over: over ? String(over.id) : undefined })}
      onDragEnd={({ over }) => drop(over ? String(over.id) : undefined)}
      onDragCancel={() => drop(undefined)}
    >
      <HandContext value={{ carried, onKeyDown, onBlur: () => carried?.byKeys && drop(undefined) }}>
        {children}
      </HandContext>
      <DragOverlay dropAnimation={null}>{carried && !carried.byKeys && draw(carried.ships)}</DragOverlay>
      <p className="visually-hidden" aria-live="assertive">
        {carried && tell(carried)}
      </p>
    </DndContext>
  );
}

interface GripProps {
  id: string;
  ships: Handful;
  onClick(): void;
  children: ReactNode;
}

/** Ships that can be picked up. */
export function Grip({ id, ships, onClick, children }: GripProps) {
  const { carried, onKeyDown, onBlur } = useContext(HandContext);
  const { attributes, listeners, setNodeRef } = useDraggable({ id, data: { ships } });
  return (
    <button
      ref={setNodeRef}
      type="button"
      className={classes("bucket", carried?.id === id && "lifted")}
      data-ships={`${ships.unit} ${ships.position ?? ""}`}
      {...attributes}
      {...listeners}
      onClick={onClick}
      onKeyDown={(event) => onKeyDown(event, id, ships)}
      // Some browsers click a button on Space even though its keydown was taken.
      onKeyUp={(event) => event.key === " " && event.preventDefault()}
      onBlur={onBlur}
    >
      {children}
    </button>
  );
}
