full_name: 배준서
name_en: BAE JUNSEO
resident_reg_no: "830921-1456782"
birth_date: 1983-09-21
gender: 남
nationality: 대한민국
mobile: "010-5552-8840"
email: junseo.bae@example.com
home_address: 대전광역시 다라구 카타로 148, 301호
zip_code: "34002"
employer: {name: 파하물류(주), department: 배송2팀, position: 주임, phone: "042-555-4700", hired_on: 2019-05-13}
bank_name: 신한은행
account_no: "110-000-716019"
education:
  - {school: 마바공업고등학교, major: 기계과, graduated: 2002-02-08}
licenses:
  - {title: 지게차운전기능사, acquired: 2010-07-16}
  - {title: 화물운송종사자격, acquired: 2019-03-20}
emergency_contact: {name: 배은서, relation: 누나, phone: "010-5552-1682"}
