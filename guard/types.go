package guard

import (
	"fmt"
	"slices"
	"strings"
)

// A Risk says how much harm a leak would do. Risks are ordered, and written as
// LOW, MEDIUM, HIGH and CRITICAL.
type Risk int

// The risks. Text with no findings is Low too.
const (
	Low Risk = iota
	Medium
	High
	Critical
)

var riskNames = [...]string{"LOW", "MEDIUM", "HIGH", "CRITICAL"}

// String returns the risk's name, such as MEDIUM.
func (r Risk) String() string {
	if r < Low || r > Critical {
		return fmt.Sprintf("Risk(%d)", int(r))
	}
	return riskNames[r]
}

// MarshalText writes the risk's name.
func (r Risk) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads the name of a risk, in either case.
func (r *Risk) UnmarshalText(name []byte) error {
	i := slices.Index(riskNames[:], strings.ToUpper(string(name)))
	if i < 0 {
		return fmt.Errorf("unknown risk %q: use LOW, MEDIUM, HIGH or CRITICAL", name)
	}
	*r = Risk(i)
	return nil
}

// A Type is a kind of sensitive value.
type Type string

// The types that the rules find.
const (
	RRN             Type = "rrn"
	ForeignerID     Type = "foreigner_id"
	Passport        Type = "passport"
	Card            Type = "card"
	DriverLicense   Type = "driver_license"
	Password        Type = "password"
	OTP             Type = "otp"
	APIKey          Type = "api_key"
	Account         Type = "account"
	Phone           Type = "phone"
	Email           Type = "email"
	HealthInsurance Type = "health_insurance"
	CustomsCode     Type = "customs_code"
	Address         Type = "address"
)

// The types that only a [Reviewer] or the owner of a [Vault] can tell.
const (
	Name  Type = "name"
	Other Type = "other"
)

// traits is what there is to know about a type once it is found.
type traits struct {
	typ        Type
	risk       Risk
	korean     string
	head, tail int // how many letters or digits a mask leaves at each end
}

var allTraits = [...]traits{
	{RRN, Critical, "주민등록번호", 6, 0},
	{ForeignerID, Critical, "외국인등록번호", 6, 0},
	{Passport, Critical, "여권번호", 1, 0},
	{Card, High, "신용카드번호", 0, 4},
	{DriverLicense, High, "운전면허번호", 2, 0},
	{Password, High, "비밀번호", 0, 0},
	{OTP, High, "인증번호", 0, 0},
	{APIKey, High, "API 키", 0, 0},
	{Account, Medium, "계좌번호", 3, 0},
	{Phone, Low, "전화번호", 3, 0},
	{Email, Low, "이메일 주소", 1, 0},
	{HealthInsurance, Low, "건강보험증 번호", 1, 0},
	{CustomsCode, Low, "개인통관고유부호", 1, 0},
	{Address, Low, "주소", 2, 0},
	{Name, Low, "이름", 1, 0},
	{Other, Low, "개인정보", 0, 0},
}

// Types lists every type, the riskiest first.
func Types() []Type {
	types := make([]Type, len(allTraits))
	for i, t := range allTraits {
		types[i] = t.typ
	}
	return types
}

// traits treats an unknown type as Other.
func (t Type) traits() *traits {
	for i := range allTraits {
		if allTraits[i].typ == t {
			return &allTraits[i]
		}
	}
	return &allTraits[len(allTraits)-1]
}

// Risk returns the risk of leaking a value of this type.
func (t Type) Risk() Risk { return t.traits().risk }

// Korean returns the type's everyday name, such as 주민등록번호.
func (t Type) Korean() string { return t.traits().korean }

// A Finding is one sensitive value in a text. It does not hold the value.
type Finding struct {
	Type Type `json:"type"`

	// Start and End are byte offsets: the value is text[Start:End].
	Start int `json:"-"`
	End   int `json:"-"`

	// RuneStart and RuneEnd are the same span in code points.
	RuneStart int `json:"start"`
	RuneEnd   int `json:"end"`

	// Masked is the value with asterisks for what identifies it. It has as
	// many code points as the value.
	Masked string `json:"masked"`

	// Sure is set when a label or an unmistakable shape backs the finding.
	// A [Reviewer] cannot clear it.
	Sure bool `json:"sure"`
}
