"""Mehrotra's interior-point method for the support vector machine's quadratic program.

    minimise ½ Σ m·u² + Σ ξ   subject to   Zᵀu + ξ − 1 = s,   s ≥ 0,   ξ ≥ 0

Z holds t·x̃, one column a point. A hard margin has no ξ. A step costs one pass over the points
and one system as large as u, so no Gram matrix is ever formed.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from separatrix.arrays import Floats

TO_THE_WALL = 0.99
MOST_POLISHED = 400


class Iterate(NamedTuple):
    u: Floats
    slacks: Floats  # rows s and, with a soft margin, ξ
    prices: Floats  # their multipliers: α and, with a soft margin, 1 − α
    infeasibility: float  # the share of the starting residuals that is left
    residual: Floats  # the constraints' at the start; recomputing it would add rounding noise


@dataclass(frozen=True, eq=False)
class Program:
    signed: Floats  # Z
    metric: Floats  # m
    soft: bool

    def start(self, u: Floats) -> Iterate:
        surplus = u @ self.signed - 1
        slacks = np.maximum([surplus, -surplus][: 1 + self.soft], 0) + 1
        prices = np.full(slacks.shape, 0.5 if self.soft else 1.0)
        return Iterate(u, slacks, prices, 1.0, slacks[0] - slacks[1:].sum(axis=0) - surplus)

    def objective(self, u: Floats) -> float:
        hinge = np.maximum(1 - u @ self.signed, 0).sum() if self.soft else 0.0
        return float(0.5 * self.metric @ u**2 + hinge)

    def relative_gap(self, at: Iterate) -> float:
        """How far above the optimum the objective can still be, as a share of it."""
        quadratic = 0.5 * self.metric @ at.u**2
        # In small units the hinge dwarfs the weights' term, which must still be got right.
        size = min(quadratic + at.slacks[1:].sum(), 1e3 * max(quadratic, 1 / self.metric.max()))
        return max(float(np.vdot(at.slacks, at.prices) / (size or 1e-300)), at.infeasibility)

    def step(self, at: Iterate) -> Iterate:
        signed, (u, slacks, prices, _, _) = self.signed, at
        signs = np.array([1.0, -1.0][: len(slacks)])
        ratios = slacks / prices
        stiffness = 1 / ratios.sum(axis=0)
        system = (signed * stiffness) @ signed.T + np.diag(self.metric)
        scale = 1 / np.sqrt(np.diagonal(system))
        system = system * scale * scale[:, None] + 1e-14 * np.eye(len(u))
        dual_residual = signed @ prices[0] - self.metric * u
        primal_residual = at.infeasibility * at.residual

        def direction(wanted: Floats) -> tuple[Floats, Floats, Floats, float]:
            """The Newton step in which the slacks, at fixed prices, would change by `wanted`."""
            pull = stiffness * (primal_residual + signs @ wanted)
            du = scale * np.linalg.solve(system, scale * (dual_residual + signed @ pull))
            d_prices = signs[:, None] * (pull - stiffness * (du @ signed))
            d_slacks = wanted - ratios * d_prices
            steepest = min((d_slacks / slacks).min(), (d_prices / prices).min(), -1e-300)
            return du, d_slacks, d_prices, -1 / steepest

        gap = np.vdot(slacks, prices)
        _, d_slacks, d_prices, reach = direction(-slacks)
        reach, cross = min(reach, 1.0), d_slacks * d_prices
        predicted = gap * (1 - reach) + reach**2 * cross.sum()
        centre = (predicted / gap) ** 3 * gap / slacks.size
        du, d_slacks, d_prices, reach = direction((centre - reach * cross) / prices - slacks)
        length = min(TO_THE_WALL * reach, 1.0)
        return Iterate(
            u + length * du,
            slacks + length * d_slacks,
            prices + length * d_prices,
            at.infeasibility * (1 - length),
            at.residual,
        )

    def polish(self, at: Iterate) -> tuple[Floats, Floats]:
        """Return exact (u, α): put the points that are nearly on the margin exactly on it."""
        alpha = at.prices[0]
        # Margins differ by little when w is short, so slacks are judged on that scale.
        slacks = at.slacks / min(1.0, max(np.abs(at.u[:-1]).max(), 1 / self.metric.max()))
        inside = slacks[1] > at.prices[1] if self.soft else np.zeros(len(alpha), bool)
        on_margin = ~inside & (slacks[0] * alpha.max() < alpha)
        alpha = np.where(inside, 1.0, np.where(on_margin, alpha, 0.0))
        edge = self.signed[:, on_margin]
        if not 0 < edge.shape[1] <= MOST_POLISHED:
            return at.u, alpha
        size = alpha[on_margin].max()
        system = np.block(
            [[np.diag(self.metric / size), -edge], [edge.T, np.zeros((edge.shape[1],) * 2)]]
        )
        residual = np.append((self.signed @ alpha - self.metric * at.u) / size, 1 - at.u @ edge)
        if not np.isfinite(system).all() or not np.isfinite(residual).all():
            return at.u, alpha
        correction = np.linalg.lstsq(system, residual)[0]
        u, exact = at.u + correction[: len(at.u)], alpha.copy()
        exact[on_margin] += size * correction[len(u) :]
        feasible = self.soft or (u @ self.signed).min() > 1 - 1e-9
        slight = (
            np.abs(u - at.u)[:-1].max() <= 0.01 * np.abs(at.u[:-1]).max()
            or not u[:-1].round(9).any()
        )
        if not (feasible and slight and self.objective(u) <= self.objective(at.u) * (1 + 1e-8)):
            return at.u, alpha
        return u, np.where(
            exact > 1e-9 * exact.max(), np.minimum(exact, 1 if self.soft else np.inf), 0
        )
