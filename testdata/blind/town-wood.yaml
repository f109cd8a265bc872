company:
  name: (주)나뭇결공방
  name_en: Namutgyeol Workshop Co., Ltd.
  business_number: "555-81-20417"
  corporate_number: "190111-0055502"
  established: 2017-04-10
  address: 가나도 다라시 공단2길 28
  postal_code: "19088"
  tel: "039-555-6200"
  fax: "039-555-6209"
  email: hello@namut.example.com
  homepage: namut.example.com
  industry: 제조업
  main_products: 원목 도마, 목제 식기
  employees: 9
  capital: 80000000
ceo: {name: 표진우, birth_date: 1980-11-06, mobile: "010-5550-3318", home_address: "가나도 다라시 솔밭로 9, 105동 801호"}
contact_person: {name: 길소연, department: 영업관리팀, title: 대리, mobile: "010-5550-4472", email: soyeon@namut.example.com}
bank_account: {bank: 다라은행, number: "140-555-028811", holder: (주)나뭇결공방}
revenue:
  - {year: 2023, amount: 612000000}
  - {year: 2024, amount: 745000000}
  - {year: 2025, amount: 893000000}
certifications:
  - {name: 우수공예품 지정, issuer: 가나공예진흥원, date: 2023-10-12}
  - {name: ISO 9001, issuer: 마바인증원, date: 2024-05-20}
