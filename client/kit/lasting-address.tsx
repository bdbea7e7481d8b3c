import { url } from "./api";
import { useLoad } from "./load";

const TROUBLE = {
  printing: {
    computer: null,
    network: "The address printed here is the host’s on this network, and may be another next week.",
    internet: "The address printed here is a tunnel’s, and dies when Revels stops.",
  },
  homework: {
    computer: "Pupils cannot do this at home: only this computer can reach Revels.",
    network: "Pupils cannot do this at home: Revels can be reached only on this network.",
    internet: "Pupils can do this only until Revels stops, since its address is a tunnel’s.",
  },
  post: {
    computer: "A game by post needs an address that the other players can open all week.",
    network: "Nobody can play this from outside the host’s network.",
    internet: "This address dies when Revels stops, and with it the others’ way back to their seats.",
  },
  round: {
    computer: "A round needs an address that the other players can open all week.",
    network: "Nobody can play this round from outside the host’s network.",
    internet: "This address dies when Revels stops, and with it the others’ way back to their scores.",
  },
};

/** Says so where something is about to rely on an address that will not serve. */
export function LastingAddress({ for: use }: { for: keyof typeof TROUBLE }) {
  const { data } = useLoad("/api/address");
  const trouble = data && !data.lasting && TROUBLE[use][data.reach];
  if (!trouble) return null;
  return (
    <p class="notice small">
      {trouble}{" "}
      <a href={url("manual/hosting/address")} target="_blank" rel="noopener">
        How to get a fixed address
      </a>
    </p>
  );
}
