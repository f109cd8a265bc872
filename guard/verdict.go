package guard

import "slices"

// A Verdict says how risky a message is and what to do about it. Its wording is
// Korean, for the person in the chat, and its slices are never nil.
type Verdict struct {
	Risk    Risk     `json:"risk_level"`
	Reasons []string `json:"reasons"`
	Action  string   `json:"recommended_action"`

	// Secret recommends a secret send. It is set from Medium up, and never for
	// a received message.
	Secret bool `json:"is_secret_recommended"`

	Findings   []Finding `json:"findings"`
	MaskedText string    `json:"masked_text"`

	// Notice is set when [Review] had to fall back to the rules.
	Notice string `json:"notice,omitempty"`

	incoming bool
}

// Outgoing judges a message that is about to be sent.
func Outgoing(text string) Verdict { return Judge(text, Scan(text)) }

// Judge gives the verdict on sending a text with these findings, which are as
// for [Mask]. It has one reason for each type, the riskiest first.
func Judge(text string, findings []Finding) Verdict {
	v := Verdict{Reasons: []string{}, Findings: []Finding{}, MaskedText: text}
	if len(findings) > 0 {
		v.Findings, v.MaskedText = findings, Mask(text, findings)
		for i := range allTraits {
			t := &allTraits[i]
			if slices.ContainsFunc(findings, func(f Finding) bool { return f.Type == t.typ }) {
				v.Risk = max(v.Risk, t.risk)
				v.Reasons = append(v.Reasons, t.korean+" 패턴이 감지되었습니다.")
			}
		}
	}
	v.recommend()
	return v
}

// recommend derives the action from the risk.
func (v *Verdict) recommend() {
	v.Secret = !v.incoming && v.Risk >= Medium
	switch {
	case v.Secret:
		v.Action = "시크릿 전송 추천"
	case !v.incoming:
		v.Action = "전송"
	case v.Risk >= High:
		v.Action = "응답하거나 링크를 열지 말고, 알고 있는 번호로 직접 확인하세요"
	case v.Risk == Medium:
		v.Action = "보낸 사람을 확인한 뒤 응답하세요"
	default:
		v.Action = "조치 불필요"
	}
}
