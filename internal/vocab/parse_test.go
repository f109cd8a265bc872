package vocab_test

import (
	"slices"
	"testing"

	"github.com/seogi/seogi/internal/vocab"
)

func TestParse(t *testing.T) {
	tests := []struct{ name, text, want string }{
		{"nothing", "", ""},
		{"punctuation alone", " (※) ", ""},
		{"words without spaces", "대표자휴대폰", "ceo mobile"},
		{"letters spread out", "사 업 명", "project name"},
		{"snake case", "ceo_mobile", "ceo mobile"},
		{"camel case", "ceoMobile", "ceo mobile"},
		{"full-width letters", "ＦＡＸ", "fax"},
		{"English plural", "items", "item"},
		{"suffix", "계약일", "contract date"},
		{"suffix of an unknown stem", "파종일", "파종 date"},
		{"suffix without a stem", "과일", "과일"},
		{"prefix", "집주소", "home address"},
		{"prefix letter inside a word", "집행", "spent"},
		{"fusion", "휴대폰 번호", "mobile"},
		{"compound", "대표전화", "org phone"},
		{"ignored words", "대표자의 성명", "ceo personname"},
		{"sense said twice", "보수 급여", "wage"},
		{"unknown word beside a known one", "양봉 기간", "양봉 period"},
		{"Latin word inside another", "hotelier", "hotelier"},
		{"number", "2025년 매출", "2025 year sales"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := vocab.Default().Parse(tt.text).String(); got != tt.want {
				t.Errorf("Parse(%q) = %q, want %q", tt.text, got, tt.want)
			}
		})
	}
}

func TestParseAgrees(t *testing.T) {
	tests := [][]string{
		{"성명", "성함", "姓名", "full_name"},
		{"생년월일", "태어난 날", "生年月日", "date_of_birth"},
		{"대표자 휴대폰", "대표이사 핸드폰번호", "사장님 폰번호", "ceo_mobile"},
		{"사업자등록번호", "사업자 번호", "business_registration_number"},
		{"등록기준지", "본적", "本籍"},
		{"차용금액", "빌린 돈", "借用金額", "loan_amount"},
		{"변제기일", "상환일", "갚을 날", "repayment_date"},
		{"이자율", "금리", "interest_rate"},
		{"전입일", "이사 가는 날", "move_in_date"},
		{"종전 주소", "살던 곳", "예전 주소", "previous_address"},
		{"변경 후 주소", "새 주소", "new_address"},
		{"휴가기간", "쉬는 기간", "leave_period"},
		{"사직 사유", "그만두는 이유", "resignation_reason"},
		{"환불계좌", "돌려받을 계좌", "refund_account"},
		{"소요시간", "걸린 시간", "required_time"},
		{"인원", "몇 명", "人員"},
		{"분실장소", "잃어버린 곳", "lost_place"},
		{"결석사유", "빠진 이유", "absence_reason"},
		{"차량번호", "자동차등록번호", "license_plate"},
		{"숙박비", "숙박 요금", "lodging_cost"},
		{"임대인", "집주인", "賃貸人", "landlord"},
		{"신청", "신청서", "申請", "application"},
		{"보고일", "보고서 날짜", "report_date"},
	}
	for _, texts := range tests {
		t.Run(texts[0], func(t *testing.T) {
			want := vocab.Default().Parse(texts[0])
			if len(want) == 0 || want.HasClass(vocab.Unknown) {
				t.Fatalf("Parse(%q) = %q, want known words", texts[0], want)
			}
			for _, text := range texts[1:] {
				if got := vocab.Default().Parse(text); got.String() != want.String() {
					t.Errorf("Parse(%q) = %q, want %q", text, got, want)
				}
			}
		})
	}
}

// One form may ask for all of a row, so that to confuse them is to write a wrong value.
func TestParseTellsApart(t *testing.T) {
	tests := [][]string{
		{"계약금", "중도금", "잔금", "계약금액", "보증금"},
		{"기본급", "수당", "상여금", "퇴직금", "실수령액"},
		{"원금", "이자", "이자율"},
		{"보험료", "보험금"},
		{"지원금", "지원자", "지원서"},
		{"사용료", "사용자", "수수료"},
		{"출발일", "도착일"},
		{"전입일", "전출일"},
		{"입원일", "퇴원일"},
		{"살던 곳", "사는 곳", "새 주소"},
		{"주소", "등록기준지"},
		{"전화", "휴대전화", "팩스"},
		{"주민등록번호", "사업자등록번호", "법인등록번호", "공장등록번호"},
		{"빌린 사람", "빌려준 사람"},
		{"인계자", "인수자"},
		{"부서", "부서장"},
		{"중학교", "고등학교", "대학교", "대학원"},
		{"연면적", "건축면적", "대지면적", "전용면적"},
	}
	for _, texts := range tests {
		t.Run(texts[0], func(t *testing.T) {
			readAs := map[string]string{}
			for _, text := range texts {
				senses := vocab.Default().Parse(text).String()
				if other, taken := readAs[senses]; taken {
					t.Errorf("%q and %q both read as %q", other, text, senses)
				}
				readAs[senses] = text
			}
		})
	}
}

func TestPhrase(t *testing.T) {
	phrase := vocab.Default().Parse("보호자 자택 전화")
	want := vocab.Phrase{
		{Sense: "guardian", Class: vocab.Other, Text: "보호자"},
		{Sense: "home", Class: vocab.Facet, Text: "자택"},
		{Sense: "phone", Class: vocab.Contact, Text: "전화"},
	}
	if !slices.EqualFunc(phrase, want, func(a, b vocab.Word) bool { return withoutTraits(a) == b }) {
		t.Fatalf("Parse = %#v, want %#v", phrase, want)
	}
	if got := phrase.Head(); withoutTraits(got) != want[2] {
		t.Errorf("Head = %v, want %v", got, want[2])
	}
	if got := (vocab.Phrase{}).Head(); got != (vocab.Word{}) {
		t.Errorf("Head of no words = %v, want the zero Word", got)
	}
	if got := phrase.Without("home").String(); got != "guardian phone" {
		t.Errorf("Without(home) = %q, want %q", got, "guardian phone")
	}
	if !phrase.Has("fax", "phone") || phrase.Has("fax") {
		t.Error("Has must report whether any of the senses is there")
	}
	if !phrase.NamesParty() || phrase.Without("guardian").NamesParty() {
		t.Error("NamesParty must hold for 보호자 alone")
	}
}

func TestLikeness(t *testing.T) {
	tests := []struct {
		name, a, b  string
		least, most float64
	}{
		{"synonyms", "사유", "이유", 1, 1},
		{"near senses", "사유", "목적", 0.75, 0.75},
		{"unrelated senses", "사유", "차량", 0, 0},
		{"attributes with letters in common", "전화", "휴대전화", 0, 0},
		{"unknown words with two letters in common", "양봉", "양봉틀", 0.8, 0.9},
		{"unknown words with a first letter in common", "파종", "파쇄", 0.35, 0.35},
		{"unknown Latin words", "apiary", "apiarist", 0, 0},
	}
	words := vocab.Default()
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			a, b := words.Parse(tt.a).Head(), words.Parse(tt.b).Head()
			got := words.Likeness(a, b)
			if got < tt.least || got > tt.most {
				t.Errorf("Likeness(%s, %s) = %v, want %v to %v", tt.a, tt.b, got, tt.least, tt.most)
			}
			if reverse := words.Likeness(b, a); reverse != got {
				t.Errorf("Likeness(%s, %s) = %v, but %v in reverse", tt.a, tt.b, got, reverse)
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"대표자 휴대폰", "사 업 명", "ceoMobile_2", "집주소", "住所ㆍ姓名", "\xff일"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, word := range vocab.Default().Parse(text) {
			if word.Sense == "" || word.Text == "" || word.Class == vocab.Ignored {
				t.Errorf("Parse(%q) holds the word %#v", text, word)
			}
		}
	})
}

func withoutTraits(w vocab.Word) vocab.Word {
	return vocab.Word{Sense: w.Sense, Class: w.Class, Text: w.Text}
}

func TestTraitsHideNoLikeness(t *testing.T) {
	v := vocab.Default()
	words := v.Parse("교육 과목 착공 착수 휴대폰 전화 연락처 금액 비용 가나다라 나다 가마 소속 부서 학과 기간 일자 성명 name 12 내용 사유 목적")
	for _, a := range words {
		for _, b := range words {
			want := v.Likeness(withoutTraits(a), withoutTraits(b))
			if got := v.Closest(a, vocab.Phrase{b}); got != want || v.Unrelated(vocab.Phrase{a}, vocab.Phrase{b}) != (want == 0) {
				t.Errorf("%s and %s: likeness %v, want %v", a.Text, b.Text, got, want)
			}
		}
	}
}
