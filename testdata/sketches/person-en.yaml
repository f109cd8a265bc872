profile:
  name: 채이슬
  birth_date: 1995-09-14
  gender: 여
  mobile: 010-2345-6801
  email: iseul@example.com
  address: 대구광역시 가나구 다라로 8
  employer: 마바시청
  department: 문화예술과
  position: 주무관
  bank: 다라은행
  account_no: 345-67-890123
