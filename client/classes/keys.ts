// The classes that this browser has made, so that a teacher who mislays a link can find it again.
import { store, stored } from "../kit";

export interface KeptClass {
  id: string;
  key: string;
  title: string;
}

export const linkOf = ({ id, key }: Pick<KeptClass, "id" | "key">): string => `class/${id}#key=${key}`;

export const keptClasses = (): KeptClass[] => stored("classes", []);

export const keepClass = (made: KeptClass): void => store("classes", [made, ...keptClasses()]);

export const forgetClass = (id: string): void =>
  store(
    "classes",
    keptClasses().filter((kept) => kept.id !== id),
  );
