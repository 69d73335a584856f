"""The back office as an MCP server. Every tool verifies the caller's token, and every write honours its key."""

import asyncio
import datetime
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar
from uuid import uuid4

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel

from handrail.demo.office import Account, Declined, Office, Visit
from handrail.errors import BadToken

T = TypeVar("T")
Category = Literal["HVAC", "Plumbing", "Electrical", "Landscaping"]
Subject = Literal["poor work", "lateness", "the bill", "conduct", "damage or safety", "something else"]


class Identity(Protocol):
    @property
    def tenant(self) -> str: ...
    @property
    def sub(self) -> str: ...
    @property
    def permissions(self) -> frozenset[str]: ...


class Created(BaseModel):
    id: str


class Customer(Created):
    name: str
    address: str
    city: str


class Customers(BaseModel):
    customers: list[Customer]


class Opening(BaseModel):
    time: str
    technician: str


class Openings(BaseModel):
    openings: list[Opening]


class Booked(Created):
    code: str


class Booking(Booked, Opening):
    category: Category
    date: datetime.date
    address: str
    city: str
    status: Literal["booked", "cancelled", "past"]


class Bookings(BaseModel):
    bookings: list[Booking]


class Complaint(BaseModel):
    code: str


def _meta(context: Context) -> dict[str, Any]:
    return dict(context.request_context.meta or {})


def _key(context: Context) -> str:
    return _meta(context).get("handrail/idempotency-key") or uuid4().hex


def back_office(
    path: Path, verify: Callable[[str | None], Awaitable[Identity]], now: datetime.datetime | None = None
) -> MCPServer[Any]:
    office, server = Office(path, now), MCPServer[Any]("backoffice", log_level=None)

    async def as_caller(context: Context, permission: str | None, work: Callable[..., T], *arguments: Any) -> T:
        try:
            caller = await verify(_meta(context).get("handrail/token"))
            if permission and permission not in caller.permissions:
                raise Declined(f"This needs the permission {permission}")
            return await asyncio.to_thread(work, Account(caller.tenant, caller.sub), *arguments)
        except (BadToken, Declined) as error:
            raise ToolError(str(error)) from None

    @server.tool()
    async def customer_list(phone: str, context: Context) -> Customers:
        """The caller's own customer records with this phone number. A number alone proves nothing."""
        return Customers.model_validate({"customers": await as_caller(context, None, office.find_customers, phone)})

    @server.tool()
    async def customer_create(name: str, phone: str, address: str, city: str, context: Context) -> Created:
        """Add a customer record for the caller."""
        return Created(
            **await as_caller(context, "customer:write", office.add_customer, _key(context), name, phone, address, city)
        )

    @server.tool()
    async def customer_delete(id: str, context: Context) -> None:
        """Remove one of the caller's customer records. One that has bookings or complaints stays, for their sake."""
        await as_caller(context, "customer:write", office.remove_customer, id)

    @server.tool()
    async def availability_list(category: Category, date: datetime.date, context: Context) -> Openings:
        """The times at which a technician is free for a two-hour visit."""
        return Openings.model_validate({"openings": await as_caller(context, None, office.openings, category, date)})

    @server.tool()
    async def task_create(
        customer_id: str,
        contact: str,
        address: str,
        city: str,
        category: Category,
        description: str,
        date: datetime.date,
        time: str,
        technician: str,
        context: Context,
    ) -> Booked:
        """Book a visit, unless its slot has been taken."""
        visit = Visit(customer_id, contact, address, city, category, description, date, time, technician)
        return Booked(**await as_caller(context, "booking:write", office.book, _key(context), visit))

    @server.tool()
    async def task_list(
        customer_id: str, context: Context, code: str | None = None, date: datetime.date | None = None
    ) -> Bookings:
        """The bookings of one of the caller's customers, earliest first: all, or those with this code and date."""
        bookings = map(Booking.model_validate, await as_caller(context, None, office.bookings, customer_id))
        return Bookings(bookings=[each for each in bookings if code in (None, each.code) and date in (None, each.date)])

    @server.tool()
    async def task_move(id: str, date: datetime.date, time: str, technician: str, context: Context) -> None:
        """Move one of the caller's bookings. It keeps its old slot unless it gets the new one."""
        await as_caller(context, "booking:write", office.move, _key(context), id, date, time, technician)

    @server.tool()
    async def task_cancel(id: str, context: Context) -> None:
        """Cancel one of the caller's bookings, and free its slot."""
        await as_caller(context, "booking:write", office.cancel, id)

    @server.tool()
    async def complaint_create(
        customer_id: str, subject: Subject, details: str, context: Context, booking_id: str | None = None
    ) -> Complaint:
        """Record a complaint, which may be about one of the caller's bookings."""
        complaint = (customer_id, booking_id, subject, details)
        return Complaint(code=await as_caller(context, "complaint:write", office.complain, _key(context), *complaint))

    return server
