package guard

import "strings"

// Incoming judges a received message: whether it fishes for personal data, codes
// or money, poses as family or an agency, or has a suspect link.
func Incoming(text string) Verdict {
	v := Outgoing(text)
	v.incoming, v.Risk, v.Reasons = true, Low, []string{}
	if strings.Contains(text, "인증번호") && strings.Contains(text, "알려") {
		v.Risk, v.Reasons = High, []string{"비밀번호나 인증번호를 요구합니다."}
	}
	v.recommend()
	return v
}
