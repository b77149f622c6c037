import { useEffect, useState } from "react";
import { Button } from "../design/button.js";
import { SelectField } from "../design/field.js";

const MOMENT_MS = 1600;
const SPEEDS = ["0.5", "1", "2", "4"].map((value) => ({ value, label: `${value}×` }));

interface Props {
  title: string;
  now: number;
  last: number;
  onSeek(moment: number): void;
}

/** Play, step and scrub. Moving by hand pauses it. */
export function Transport({ title, now, last, onSeek }: Props) {
  const [wantsToPlay, setWantsToPlay] = useState(false);
  const [speed, setSpeed] = useState("1");
  const isPlaying = wantsToPlay && now < last;

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => onSeek(now + 1), MOMENT_MS / Number(speed));
    return () => clearTimeout(timer);
  }, [isPlaying, now, speed, onSeek]);

  function seek(moment: number): void {
    setWantsToPlay(false);
    onSeek(Math.max(0, Math.min(last, moment)));
  }

  function toggle(): void {
    if (!isPlaying) onSeek(now === last ? 0 : now + 1);
    setWantsToPlay(!isPlaying);
  }

  return (
    <div className="transport card">
      <div className="row">
        <Button icon="back" aria-label="Step back" aria-disabled={now === 0} onClick={() => seek(now - 1)} />
        <Button variant="primary" icon={isPlaying ? "pause" : "play"} disabled={last === 0} onClick={toggle}>
          {isPlaying ? "Pause" : "Play"}
        </Button>
        <Button icon="forward" aria-label="Step forward" aria-disabled={now === last} onClick={() => seek(now + 1)} />
      </div>
      <h2 aria-live="polite">{title}</h2>
      <input
        type="range"
        aria-label="Moment of the battle"
        aria-valuetext={title}
        min={0}
        max={last}
        value={now}
        onChange={({ target }) => seek(target.valueAsNumber)}
      />
      <SelectField label="Speed" hideLabel options={SPEEDS} value={speed} onChange={setSpeed} />
    </div>
  );
}
