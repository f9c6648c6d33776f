import { Clapperboard, Image, PersonStanding } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Card } from "./store.ts";
import { thumbnailOf } from "./thumbnails.ts";

const ICONS = { character: PersonStanding, scene: Clapperboard, picture: Image };

interface CardProps {
  card: Card;
  /** A second line. */
  detail?: string;
  onClick(): void;
}

/** A character, scene or picture with its thumbnail, or an icon if it can't be drawn. */
export function CardButton({ card, detail, onClick }: CardProps) {
  const [picture, setPicture] = useState("");
  useEffect(() => {
    const address = thumbnailOf(card).catch(() => "");
    void address.then(setPicture);
    return () => void address.then(URL.revokeObjectURL);
  }, [card.path]);
  const Icon = ICONS[card.kind];
  return (
    <button type="button" class={`card ${card.kind}`} title={card.path} onClick={onClick}>
      <span class="thumbnail">
        {picture === "" ? (
          <Icon size={32} />
        ) : (
          <img
            src={picture}
            alt=""
            loading="lazy"
            draggable={false}
            onError={() => setPicture("")}
          />
        )}
      </span>
      <strong>{card.name}</strong>
      {detail && <small>{detail}</small>}
    </button>
  );
}
