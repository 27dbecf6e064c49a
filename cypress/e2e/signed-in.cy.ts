import { openSection, sees, signIn } from '../support/steps';

describe('each kind of user', () => {
  it('a member sees their gifts and recurring offerings, and not the console', () => {
    signIn('member');
    sees('Your gifts');
    openSection('Recurring');
    sees('Recurring offerings');
    cy.visit('/admin');
    cy.location('pathname').should('equal', '/not-authorized');
  });

  it('a treasurer sees the dashboard and the transactions', () => {
    cy.viewport(1440, 900);
    signIn('grace');
    sees('Dashboard');
    openSection('Transactions');
    cy.findByRole('table', { name: 'Transactions' }).should('contain', 'Tithe');
  });

  it('an admin finds a church in the console', () => {
    cy.viewport(1440, 900);
    signIn('admin');
    openSection(/^Churches/u);
    cy.findByRole('searchbox').type('Bethel');
    cy.findByRole('table', { name: 'Churches' }).should('contain', 'Bethel Assembly');
  });
});
