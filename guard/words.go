package guard

// A cue is what a word says about the value beside it.
type cue uint8

const (
	noCue cue = iota

	// Labels of the types that are numbers.
	cueRRN
	cuePassport
	cueCard
	cueLicense
	cueAccount
	cuePhone
	cueHealth
	cueBackHalf // the last seven digits of a resident number

	cueBank     // names a bank, and so an account
	cueBankWord // an everyday word that names a bank only right beside a number
	cuePayment  // money is sent, perhaps to an account

	cueCompany   // a corporate number, which has the shape of a resident's
	cueUnrelated // an order, a parcel, an amount
	cueSerial    // the same, by a word that needs no 번호 to name a number
	cueNumber    // "number" or "code": the word before it is the label
	cueNeutral   // contains another word, and does not mean it

	// Labels of secrets.
	cuePassword
	cueCVC
	cueOTP
	cueKey

	cueAt // spells @
)

// cueWords lists the words of each cue. Case, and spaces, hyphens and
// underscores within a word, do not matter.
var cueWords = [...]string{
	cueRRN: `주민 주민등록 주민증 주민등록증 민증 민번 주번 신분증 실명번호 생년월일 고유식별 외국인 외국인등록 외국인등록증
		거소 거소증 거소신고 영주증 rrn ssn jumin arc resident residentregistration alienregistration foreigner`,
	cuePassport: `여권 패스포트 여행증명서 旅券 passport`,
	cueCard: `카드 신용카드 체크카드 법카 신카 체카 비자 마스터 아멕스 다이너스 유니온페이
		card visa mastercard master amex jcb diners unionpay`,
	cueLicense: `면허 면허증 운전면허 운전면허증 license licence`,
	cueAccount: `계좌 통장 구좌 계번 게좌 계죄 입금처 송금처 입금정보 예금 적금 예금주 account acct acc a/c iban`,
	cuePhone: `전화 연락 연락처 휴대폰 핸드폰 휴대전화 폰 폰번 전번 팩스 직통 유선 문자 통화 안심번호
		tel phone mobile cell fax hp h.p call contact`,
	cueHealth:   `건강보험 건강보험증 의료보험 의료보험증 보험증 건보 증번호`,
	cueBackHalf: `뒷자리 뒤자리 뒷번호 뒤7자리 뒷7자리 뒤에 뒤는`,

	cueBank: `은행 뱅크 금고 신한 농협 축협 수협 신협 우체국 새마을 카뱅 토뱅 케뱅 토스 씨티 저축은행 산림조합 증권 키움 미래에셋
		bank kb nh ibk keb kdb mg sc bnk dgb cma shinhan woori hana kookmin nonghyup kakaobank toss citi`,
	cueBankWord: `국민 우리 하나 기업 제일 산업 외환 시티 카카오 부산 경남 대구 광주 전북 제주`,
	cuePayment:  `입금 송금 이체 환불 환급 납부 부쳐 붙여줘 보내 쏴 넣어 정산 회비 축의금 부의금 조의금 월세 급여 월급 돈은 돈좀 대금 잔금 계약금 후원 transfer deposit`,

	cueCompany: `법인등록 법인번호 법인등기 등기번호`,
	cueUnrelated: `주문 오더 택배 등기 배송 소포 화물 대한통운 한진 로젠 우체국택배 우체국등기 예약 예매 접수 승인 거래번호 결제번호
		일련 모델 모델명 부품 제품 상품 품목 자재 로트 차대 사업자 사업자등록 사업자등록증 고유번호 사건 특허 출원 공고
		문서 관리번호 계약 증권번호 증서 보험증권 고객번호 회원번호 멤버십 수험 티켓 항공권 영수증 전표 발주 견적 청구번호
		납부번호 고지 민원 회의 미팅 줌 좌표 위도 경도 버전 빌드 타임스탬프 금액 합계 총액 잔액 매출 예산 조회수 수량
		인구 난수 일시 일자 한도 납부자 당첨 방문자 판매량 점수 월별 분기별 연도별 도면 성적서 보고서 허가 라이선스
		라이센스 계량기 자산
		order invoice tracking booking reservation sn model part p/n lot ticket ref zoom meeting version build
		timestamp epoch uuid txid transaction hash commit seed`,
	cueSerial: `송장 운송장 쿠폰 기프티콘 상품권 교환권 기프트카드 바코드 시리얼 품번 사번 학번 군번 바우처 제품키
		coupon barcode ean isbn issn imei serial s/n sku`,
	cueNumber:  `번호 넘버 코드 no number num code id`,
	cueNeutral: `암호화 암호학 암호문 주민센터 주민세 카드뉴스 토큰화 은행나무`,

	cuePassword: `비밀번호 비번 패스워드 패스코드 암호 핀번호 핀코드 도어락 도어록 현관번호 password passwd passcode passphrase pwd pw p/w pin`,
	cueCVC:      `cvc cvv`,
	cueOTP: `인증번호 인증코드 인증문자 보안코드 보안번호 확인코드 로그인코드 일회용비밀번호 오티피
		otp verificationcode securitycode authcode logincode onetimecode`,
	cueKey: `api키 인증키 시크릿키 비밀키 액세스키 엑세스키 서비스키 토큰 시크릿
		apikey secret secretkey accesskey servicekey privatekey token bearer`,

	cueAt: `골뱅이 [at] (at) {at}`,
}

// stopWords make the first tier stop even when no value follows.
const stopWords = `계좌 통장 카드 번호 주민 등록 여권 면허 외국인 비밀번호 인증 송금 이체 입금`

// provinces and districts are the first two levels of an address, without the
// 시, 도, 군 or 구 that ends them.
const provinces = `서울 부산 대구 인천 광주 대전 울산 세종 경기 강원 충북 충남 전북 전남 경북 경남 제주
	충청북 충청남 전라북 전라남 경상북 경상남`

const districts = `중 동 서 남 북 종로 용산 성동 광진 동대문 중랑 성북 강북 도봉 노원 은평 서대문 마포 양천 강서 구로 금천 영등포
	동작 관악 서초 강남 송파 강동 영도 부산진 동래 해운대 사하 금정 연제 수영 사상 기장 수성 달서 달성 군위 미추홀 연수 남동 부평 계양
	강화 옹진 제물포 영종 검단 광산 유성 대덕 울주 수원 성남 의정부 안양 부천 광명 평택 동두천 안산 고양 과천 구리 남양주 오산 시흥 군포
	의왕 하남 용인 파주 이천 안성 김포 화성 양주 포천 여주 연천 가평 양평 장안 권선 팔달 영통 수정 중원 분당 만안 동안 원미 소사 오정 상록
	단원 덕양 일산동 일산서 처인 기흥 수지 춘천 원주 강릉 동해 태백 속초 삼척 홍천 횡성 영월 평창 정선 철원 화천 양구 인제 고성 양양 청주
	충주 제천 보은 옥천 영동 증평 진천 괴산 음성 단양 상당 서원 흥덕 청원 천안 공주 보령 아산 서산 논산 계룡 당진 금산 부여 서천 청양 홍성
	예산 태안 동남 서북 전주 군산 익산 정읍 남원 김제 완주 진안 무주 장수 임실 순창 고창 부안 완산 덕진 목포 여수 순천 나주 광양 담양 곡성
	구례 고흥 보성 화순 장흥 강진 해남 영암 무안 함평 영광 장성 완도 진도 신안 포항 경주 김천 안동 구미 영주 영천 상주 문경 경산 의성 청송
	영양 영덕 청도 고령 성주 칠곡 예천 봉화 울진 울릉 창원 진주 통영 사천 김해 밀양 거제 양산 의령 함안 창녕 남해 하동 산청 함양 거창 합천
	의창 성산 마산합포 마산회원 진해 서귀포`
