// The teacher's first tab: the lesson that the class is on, with its tables, or the form for a new one.
import { useState } from "preact/hooks";
import type { LessonView } from "../../api.gen";
import { api, enterScreen, leaveScreen, Refusal, useHistory, useLoad, Waiting } from "../../kit";
import { OFTEN, type SectionProps } from "../section";
import { TablesSection } from "../tables-section";
import { LessonControls, type LessonProps, LessonPupils, OtherLessons } from "./controls";
import { NewLesson } from "./new-lesson";
import { hasRoster } from "./seating";
import { lessonName } from "./words";
import "./lessons.css";

export function LessonSection(props: SectionProps) {
  const { at } = props;
  const { data: lesson, error, set } = useLoad("/api/classes/{class_id}/lesson", { ...at, every: OFTEN });
  const [planning, setPlanning] = useState(false);
  useHistory(() => setPlanning(false));
  if (!lesson) return error ? <Refusal error={error} /> : <Waiting>Finding the lesson…</Waiting>;

  if (planning || !lesson.lessons) {
    const back = () => {
      if (planning && !leaveScreen()) setPlanning(false);
    };
    const begun = (now: LessonView) => {
      set(now);
      back();
      scrollTo(0, 0);
    };
    return <NewLesson {...props} lesson={lesson} onBegun={begun} onBack={planning ? back : undefined} />;
  }

  const run: LessonProps["run"] = (action) =>
    api.post("/api/classes/{class_id}/lesson/actions", { ...at, body: action }).then(set);
  const plan = () => {
    enterScreen();
    setPlanning(true);
  };
  const all = { ...props, lesson, run };
  return (
    <TablesSection
      {...props}
      rostered={hasRoster(lesson.pupils)}
      title={lessonName(lesson)}
      note={lesson.same_deal ? ", the same deals" : ""}
      ended={lesson.state === "ended"}
      controls={<LessonControls {...all} onNew={plan} />}
    >
      <LessonPupils {...all} />
      <OtherLessons key={lesson.number} {...all} />
    </TablesSection>
  );
}
