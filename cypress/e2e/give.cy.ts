import { approveTheOneCharge, give, sees } from '../support/steps';

describe('a guest', () => {
  it('gives by mobile money and gets a receipt', () => {
    cy.visit('/give?church=GRACE');
    give('25,50', '0557003001');
    approveTheOneCharge(2550);
  });

  it('gives while the API cannot be reached, and is charged once when it can', () => {
    let cut = true;
    cy.intercept('POST', '/api/v2/give/initialize', (request) => {
      if (cut) request.destroy();
    });
    cy.visit('/give?church=GRACE');
    give('31', '0557003002');
    sees('Saved on this phone');
    cy.reload();
    sees('Saved on this phone');
    cy.then(() => {
      cut = false;
    });
    approveTheOneCharge(3100);
  });
});
