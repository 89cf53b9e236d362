export const SubjectPage = (_: { appId: string; subjectKey: string }) => null;
