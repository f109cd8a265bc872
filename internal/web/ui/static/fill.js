// The page that fills one form.

import { Bench } from "./bench.js";
import { attachment, find, post, save, t, toast } from "./ui.js";

const download = find("#download", HTMLButtonElement);
const bench = new Bench("/fill/preview", download, { form: "참가신청서.hwpx", data: "회사.yaml" });

let downloading = false;
download.addEventListener("click", async () => {
  if (downloading) return;
  downloading = true;
  try {
    const response = await post("/fill/download", bench.body());
    const file = await attachment(response);
    save(file, file.name);
    bench.unsaved = false;
    bench.complain(null);
    toast(`${t(`${file.name} is downloaded.`, `${file.name} 파일을 내려받았습니다.`)} ${decodeURIComponent(response.headers.get("Seogi-Note") ?? "")}`);
  } catch (error) {
    bench.complain(error);
  } finally {
    downloading = false;
  }
});

// The profile of the last visit is the likeliest for this one.
const profile = document.querySelector("[name=profile]");
if (profile instanceof HTMLSelectElement) {
  profile.value = localStorage.getItem("profile") ?? "";
  profile.selectedIndex = Math.max(profile.selectedIndex, 0);
  profile.addEventListener("change", () => localStorage.setItem("profile", profile.value));
}
