// Dress mode, with the mouse and keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, middleOf, verticesOf } from "./dress-bench.ts";
import { copyOfSample, openEditor, poseOf, savedCharacter } from "./driver.ts";

test("trying on changes nothing, and an expression, an outline and a skin are saved", async (t) => {
  const folder = copyOfSample("pip", "pip");
  const editor = await openEditor(t, folder);
  const { page } = editor;
  await editor.mode("Dress");

  await editor.press("Try cap");
  await editor.press("Try beanie");
  await page.getByRole("button", { name: "Try cap", pressed: false }).waitFor();
  assert.ok(await page.getByRole("button", { name: "Undo", exact: true }).isDisabled());
  await editor.type("Width", 3);

  await editor.press("New expression");
  await editor.type("Name", " wink ");
  await editor.type("Left open", 0);
  await editor.choose("Swap or hide a part", "blush");
  await editor.press("Hold blush even against clips");

  await editor.press("New prop");
  await editor.give("A character's folder…", copyOfSample("pip", "twin"));
  await editor.choose("Take", "twin, as a skin that follows bones by name");
  await editor.press("Add");
  await page.getByText("29 of its 29 bones follow a namesake").waitFor();
  await editor.save();

  const saved = savedCharacter(folder);
  assert.equal(saved.outline.width, 3);
  assert.deepEqual(saved.expressions.at(-1).locks, ["blush"]);
  const winking = ["--expression", "wink"];
  assert.ok(
    !poseOf(folder, ...winking).parts.some(({ name }: { name: string }) => name === "blush"),
  );
  assert.notDeepEqual(verticesOf(folder, "eye_left", ...winking), verticesOf(folder, "eye_left"));
  const waving = ["--clip", "wave", "--time", "0.6"];
  const handOf = (part: string) => middleOf(verticesOf(folder, part, ...waving));
  assertNear(handOf("twin/hand_near"), handOf("hand_near"), 0.1);
});
