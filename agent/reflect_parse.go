package agent

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// parseReflection reads JSON, or else lines such as "결과: 실패", or else plain
// sentences. What it cannot read is unknown, never a success.
func parseReflection(text string) Reflection {
	for object := range objects(text) {
		if r := reflectionOf(jsonFields(object)); r.Outcome != OutcomeUnknown {
			return r
		}
	}
	r := reflectionOf(lineFields(text))
	if r.Outcome == OutcomeUnknown && !strings.ContainsRune(text, ':') {
		if r.Outcome = outcomeOf(text); r.Outcome == OutcomeFailure {
			r.Class, r.Cause = ClassOther, strings.TrimSpace(text)
		}
	}
	return r
}

// fieldName returns ours for a name that a model gave a field, or "".
func fieldName(name string) string {
	switch strings.ToLower(strings.Map(keepLetters, name)) {
	case "outcome", "result", "status", "success", "evaluation", "결과", "평가", "판정", "성공", "성공여부":
		return "outcome"
	case "class", "failureclass", "failuretype", "errortype", "분류", "유형", "실패유형", "실패분류":
		return "class"
	case "cause", "rootcause", "reason", "원인", "실패원인", "이유":
		return "cause"
	case "improvement", "suggestion", "개선", "개선안", "개선점", "개선방안", "제안":
		return "improvement"
	case "confidence", "신뢰도", "확신도":
		return "confidence"
	case "next", "nextaction", "nextstep", "decision", "다음", "다음행동", "다음단계", "결정":
		return "next"
	}
	return ""
}

func keepLetters(r rune) rune {
	if unicode.IsLetter(r) {
		return r
	}
	return -1
}

// fields holds what a model said under each of our names.
type fields map[string]string

// add keeps two answers to one question together, so that they can disagree.
func (f fields) add(name, value string) {
	name = fieldName(name)
	f[name] = strings.TrimSpace(f[name] + " " + value)
}

func jsonFields(object json.RawMessage) fields {
	var values map[string]any
	_ = json.Unmarshal(object, &values) // a number out of range leaves the other fields
	f := fields{}
	for name, value := range values {
		if value != nil {
			f.add(name, fmt.Sprint(value))
		}
	}
	return f
}

func lineFields(text string) fields {
	f := fields{}
	for line := range strings.Lines(strings.NewReplacer("：", ":", `,"`, "\n", `, "`, "\n").Replace(text)) {
		if name, value, found := strings.Cut(line, ":"); found {
			f.add(name, strings.Trim(value, " \t\r\n*\",}"))
		}
	}
	return f
}

func reflectionOf(f fields) Reflection {
	r := Reflection{Outcome: outcomeOf(f["outcome"]), Improvement: f["improvement"], Confidence: confidenceOf(f["confidence"])}
	next := strings.ToLower(f["next"])
	r.Complete = r.Outcome != OutcomeUnknown && hasAny(next, "complete", "finish", "done", "완료", "종료") &&
		!hasAny(next, "continue", "incomplete", "계속", "미완") && !negated(next)
	if r.Outcome == OutcomeFailure {
		r.Class, r.Cause = classOf(f["class"]), f["cause"]
	}
	return r
}

func outcomeOf(text string) Outcome {
	text = strings.ToLower(strings.TrimSpace(text))
	failure := hasAny(text, "fail", "unsuccess", "error", "실패", "오류") || slices.Contains([]string{"false", "no", "아니오", "아니요"}, text)
	success := hasAny(strings.ReplaceAll(text, "unsuccess", ""), "success", "succeed", "성공") || slices.Contains([]string{"true", "yes", "ok", "예"}, text)
	switch {
	case success == failure, hasAny(text, "?", "partial", "whether", "unclear", "unsure", "if ", "부분", "일부", "여부", "는지", "모르"):
		return OutcomeUnknown
	case failure && negated(text):
		return OutcomeUnknown
	case failure, negated(text):
		return OutcomeFailure
	}
	return OutcomeSuccess
}

func negated(text string) bool {
	return hasAny(" "+text, " not ", "n't", " no ", "cannot", "never", "without", "않", "못", "없", "아니", "아닙", "아님", " 안 ")
}

func classOf(text string) Class {
	switch text = strings.ToLower(text); {
	case hasAny(text, "argument", "parameter", "인자", "인수", "매개"):
		return ClassArguments
	case hasAny(text, "data", "데이터", "자료"):
		return ClassData
	case hasAny(text, "environment", "system", "환경", "시스템"):
		return ClassEnvironment
	case hasAny(text, "tool", "도구"):
		return ClassTool
	case hasAny(text, "plan", "계획"):
		return ClassPlan
	}
	return ClassOther
}

// confidenceOf reads "0.8", "80%" and "80". Anything else is 0.
func confidenceOf(text string) float64 {
	rest := strings.TrimLeft(text, "0123456789.")
	value, err := strconv.ParseFloat(strings.TrimSuffix(text[:len(text)-len(rest)], "."), 64)
	if value > 1 || strings.HasPrefix(rest, "%") {
		value /= 100
	}
	if err != nil || value > 1 {
		return 0
	}
	return value
}

func hasAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
