// Package seogi fills Korean HWP and HWPX forms with your data.
//
// Start with [FillFile], or with [Fill] for a document in memory. Both return
// the same document with its blanks filled, and a report of what went where:
//
//	data, err := seogi.ReadData("회사.yaml")
//	...
//	result, err := seogi.FillFile(ctx, "신청서.hwp", "신청서-작성.hwp", data, nil)
//
// Filling is three steps, and each can be run alone. [Analyze] finds the blanks,
// [Map] chooses the data for each, and [Write] writes that plan and reads the
// result back. What they hand on is plain data, defined in package form. A plan
// names keys and not values, so one plan can fill a form for many records.
//
// A value that the rules are unsure of is left out and listed as a question,
// unless [Options] has an [Asker]. An [Agent] can inspect or amend the work
// between the steps. With a memory, also named in [Options], no question is put
// twice, and [Learn] takes in the corrections of an edited plan.
//
// Nothing here needs Hancom Office, a model or a network. All functions are
// safe for concurrent use, and none changes the document that it is given.
//
// The exported API and the JSON spellings of package form stay compatible.
// Which value goes where may improve from release to release; store a plan to
// pin it.
//
// 본 제품은 한글과컴퓨터의 ᄒᆞᆫ글 문서 파일(.hwp) 공개 문서를 참고하여 개발하였습니다.
package seogi
